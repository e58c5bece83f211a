package tui

import (
	"encoding/base64"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"weak"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
)

func TestTheFirstScreenFits80By24(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	for _, section := range d.Shown.Sections {
		d.sees(`\n.` + section.ID + ` `)
	}
	d.sees(`c channel +\[line\]`, `v values`, `senders +no authorizedSenders`, `budget line █+░+ .* headroom`, `✓ lint ok, 756 variants`, `worst case of line: [\d,]+ chars, \d+ headroom`, `\? help  q quit`)
}

func TestToggles(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.keys("h").sees(`hints → off: -[\d,]+ chars, -\d+ tokens`, `budget base`)
	d.keys("C").sees(`\[zalouser\]`)
	d.keys("h").sees(`hints → on changes nothing: this channel has no hints`)
	d.keys("1").sees(`this pack has no toggle number 1`)
	d.keys("w").sees(`\[line\]`, `\[longest\]`, text.Number(d.Checks.Result.Budgets[2].Worst)+` of 6,000`)
	d.keys("w").sees(`this is the worst case`)
	d.keys("t", "down", "down", "enter", "down", "enter").sees(`\[many\]`)
	d.keys("E").sees(`· cl100k_base`, `cl100k_base: 0 chars, [+-]\d+ tokens`)
}

func TestThePickerFindsAToggleByItsName(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.keys("t", "/", "e", "n", "d", "enter").sees(`▸s senders +none`)
	d.keys(" ").sees(`▸s senders +one`)
}

func TestFillerDoesNotTopTheCosts(t *testing.T) {
	drive(t, builtin("remoteclaw")).keys("w").sees(`\[longest\]`, `chars, \+\d+ tokens`).keys("j").seesNo(`chars, \+\d+ tokens`).keys("$").seesNo(`-pad`)
}

func TestTheListShowsEachVerdictAndOpensAPrompt(t *testing.T) {
	tight := lint.BudgetResult{ID: "line", Unit: builder.Chars, Under: 100, Worst: 90}
	l := &list{rows: []report.Linted{{Name: "chat"}, {Name: "triage"}}, width: 80, height: 24}
	assert.Regexp(t, `▸chat +checking…`, l.View())
	l.Update(checkedMsg{0, &lint.Result{Budgets: []lint.BudgetResult{{ID: "all", Unit: builder.Chars, Under: 900, Worst: 90}, tight}}, nil})
	l.Update(checkedMsg{1, nil, errors.New("it threw")})
	l.Update(keyMsg("down"))
	assert.Regexp(t, `chat +✓ ok +line \(chars\) +90% +10 headroom\n ▸triage +✗ could not run\s+it threw`, l.View())
	l.Update(keyMsg("enter"))
	assert.True(t, l.chosen)
}

func TestAStaleResultNeverOverwritesANewerOne(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.send(keyMsg("c"))
	stale := d.pending[0]()
	d.pending = nil
	d.keys("c").send(stale)
	assert.Equal(t, "discord", d.Shown.Variant["channel"])
}

func TestTheTextFollowsTheSelectionAndBack(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.keys("j", "down", "j").sees(`▸hints`, `hints hints/line.md:1 ─+\n.*▎ ## Channel formatting`)
	d.keys("j", "j", "j").sees(`senders omitted: no authorizedSenders`)
	d.keys("tab", "G").sees(`▸workspace`, `need to see`)
	d.keys("g", "pgdown").seesNo(`You are running`).seesNo(`▸identity`)

	d.send(tea.MouseMsg{X: 5, Y: 10, Action: tea.MouseActionPress, Button: tea.MouseButtonLeft})
	d.sees(`▸safety`)
	d.send(tea.MouseMsg{X: 60, Y: 10, Action: tea.MouseActionPress, Button: tea.MouseButtonWheelDown})
	d.seesNo(`## Safety`)
}

func TestSearch(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.keys("/", "quote", "enter").sees(`match 1 of 3`, `▸safety`)
	d.keys("n").sees(`match 2 of 3`, `▸reply-tags`)
	d.keys("N", "N").sees(`match 3 of 3`)
	d.keys("/", "zzz").sees(`no match for "zzz"`)
	d.keys("esc", "n").sees(`there is no search yet`)
}

func TestTypedValues(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.keys("i", "ctrl+u", "qさくら").sees(`userName\*`, `display name "qさくら"`)
	d.keys("tab", "tab", "x").sees(`Asia/Tokyox *\n +✗ unknown timezone`)
	d.keys("enter").sees(`✗ unknown timezone`)
	d.keys("ctrl+r", "tab", "tab", "007", "enter", "+1").sees(`allowlist is: 007, \+1`)
	d.keys("esc", "!").sees(`(?s)render --pack remoteclaw --set channel=line .*qさくら`)
	d.keys("esc", "s").sees(`senders sets authorizedSenders, so your own value is dropped`)
	assert.Contains(t, d.Shown.Text, "+15550100")
}

func TestMatrix(t *testing.T) {
	d := drive(t, builtin("remoteclaw"), "NO_COLOR").keys("m")
	d.sees(`line +▸▲ \d\d%`)
	assert.Equal(t, 2, strings.Count(d.screen(), "▲"), "one cell, and the legend")
	assert.NotRegexp(t, `\x1b\[(\d+;)*[349]\d[;m]`, d.View(), "no colour")
	d.keys("down", "down", "right", "right", "enter").sees(`\[discord\]`, `on \[off\]`)
}

func TestCompareWithThePin(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	d.keys("d").sees(`nothing is pinned`)
	d.keys("p", "d").sees(`The text is the same`)
	d.keys("s").sees(`senders +\d+ +\+\d+ +\d+ +\+\d+`, `\+ ## Authorized senders`)
	d.resize(160, 50).keys("c").sees(`- The current message .*│ \+ The current message`)
}

func TestCompareWithHead(t *testing.T) {
	d := drive(t, copyOf(t, "remoteclaw", nil))
	d.keys("D").sees(`cannot compare: .*no git repository`)
	for _, args := range []string{"init -q", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t"} {
		require.NoError(t, exec.Command("git", strings.Fields(args)...).Run())
	}
	appendTo(t, "sections/identity.md", "Be kind.")
	d.saved().keys("D").sees(`Since git HEAD`, `identity +\d+ +\+9 `, `\+ Be kind\.`)
}

func TestReloadKeepsThePlaceAndSurvivesABrokenSave(t *testing.T) {
	d := drive(t, copyOf(t, "remoteclaw", nil))
	d.keys("s", "j", "j", "j", "pgdown")
	top := d.Shown.Text[d.Reader.Top:][:30]
	appendTo(t, "sections/identity.md", "One more\nline or two.")
	d.saved().sees(`\[one\]`, `▸hints`, `last edit: \+22 chars`)
	assert.Equal(t, top, d.Shown.Text[d.Reader.Top:][:30])

	appendTo(t, "sections/runtime.md", "{{.nope}}")
	d.saved().sees(`✗ sections/runtime.md:9:3: unknown param "nope"`, `9 \| \{\{\.nope\}\}`, `▸hints`, `last good preview`)
	require.NoError(t, os.WriteFile("sections/runtime.md", []byte("{{.timezone}} {{.agentId}}"), 0o600))
	d.saved().seesNo(`✗`).sees(`lint ok`)
}

func TestFindingsLeadToTheVariantAndTheLine(t *testing.T) {
	d := drive(t, copyOf(t, "remoteclaw", map[string]string{"hints/feishu.md": "- Ask OpenClaw."}))
	d.sees(`✗ lint: 1 error`, `f findings`)
	d.keys("f").sees(`forbidden +hints/feishu.md:3`)
	d.keys("enter").sees(`\[feishu\]`, `▸hints +✗`, `▸✗- Ask OpenClaw`, `hints/feishu.md:3 `, `✗ forbidden: forbidden text`)
	assert.Contains(t, d.View(), d.Theme.Fault.Render("OpenClaw"))
}

func TestAnUnreachedPassageOpensAtItsSource(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("it needs Node")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.mjs", []byte("export default (p) => 'Greet them.' +\n  (p.vip ? 'Offer a gift.' : '');"), 0o600))
	d := drive(t, &project.Project{Pack: "plain", Builder: "a.mjs"}).sees(`reached 1/2`)
	d.keys("f").sees(`unreached +a.mjs:2`)
	d.keys("enter").sees(`if p.vip`, `▸ +2 │ +\(p.vip \? 'Offer a gift`)
}

func TestAFieldsToggleNamesItsAbsentOwner(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.md", []byte("Greet them.{{if .user.vip}} Offer a gift.{{end}}"), 0o600))
	require.NoError(t, os.WriteFile("prompt.yaml", []byte(`version: 1
params: {user: {type: object, sample: {vip: false}}}
toggles:
  user.vip: {"off": {}, "on": {user: {vip: true}}}
  user: {absent: {user: null}, present: {}}
sections: [{id: a, file: a.md}]`), 0o600))
	d := drive(t, &project.Project{})
	d.keys("1").sees(`user.vip → on changes nothing: user is absent`)
	d.keys("2").sees(`Offer a gift`).seesNo(`changes nothing`)
}

func TestCostsAndCache(t *testing.T) {
	d := drive(t, builtin("remoteclaw"))
	assert.Contains(t, d.View(), d.Theme.Param.Render(`"Mika"`))
	d.keys("#").sees(`│ +10 +## Safety`, `cost is in chars`)
	drive(t, builtin("assistant")).keys("#").sees(`│ +3 +## Tool`, `cost is in tokens`)
	d.keys("x").sees(`stable up to userName`, `cache: \d+ tokens stable, up to userName +minimums ✗ 512 ✗ 1,024`)

	long := drive(t, promptFile(strings.Repeat("word ", 1500))).keys("x")
	long.sees(`stable to the end`, `✓ 512 ✓ 1,024 ✗ 2,048`)
}

func TestCopyUsesOSC52(t *testing.T) {
	t.Setenv("STY", "")
	d := drive(t, promptFile("# A\none\n# B\ntwo"))
	d.keys("j", "y").sees(`copied b \(7 chars\)`).keys("Y")
	for _, copied := range []string{"# B\ntwo", "# A\none\n# B\ntwo"} {
		assert.Contains(t, d.terminal.String(), "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(copied)))
	}
}

func TestEditOffersACopyOfABuiltinPack(t *testing.T) {
	t.Chdir(t.TempDir())
	d := drive(t, builtin("remoteclaw"))
	d.keys("s", "e").sees(`is built in`, `Folder: prompt`)
	d.keys("enter").sees(`pack prompt ·`, `\[one\]`)
	assert.Equal(t, "prompt/sections/identity.md:1:1", d.SelectedPlace().String())
}

func TestTheEditorGetsTheFileAsOneArgument(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor runs without a shell")
	}
	file, err := filepath.Abs("a $(b).md")
	require.NoError(t, err)
	out, err := editorCommand(t.Context(), `printf '%s|'`, "a $(b).md", 7).Output()
	require.NoError(t, err)
	assert.Equal(t, "+7|"+file+"|", string(out))
	assert.Equal(t, []string{"--goto", file + ":7"}, editorCommand(t.Context(), "code -w", file, 7).Args[4:])
}

func TestAReloadFreesTheBuilderThatItReplaces(t *testing.T) {
	d := drive(t, &project.Project{Pack: "plain", Exec: "echo Hi"})
	first := weak.Make((*byte)(reflect.ValueOf(d.Source.Program).UnsafePointer()))
	d.saved().sees(`Hi`)
	runtime.GC()
	assert.Nil(t, first.Value())
	runtime.KeepAlive(d)
}

func TestKeysThatCannotWorkSayWhy(t *testing.T) {
	t.Chdir(t.TempDir())
	d := drive(t, &project.Project{Pack: "plain", Exec: "echo Hi"}).sees(`--exec`).seesNo(`e edit`)
	d.keys("e").sees(`came from --exec`)

	d = drive(t, promptFile("text")).seesNo(`w worst`)
	for _, name := range []string{"c", "w", "m", "t", "i"} {
		d.keys(name).sees(`a prompt file is finished text`)
	}
	d.keys("e").sees(`came from stdin`).keys("f").sees(`no findings`)
}

func TestHelpListsEveryKeyOnce(t *testing.T) {
	d := drive(t, builtin("remoteclaw")).resize(160, 50).keys("?")
	taken := map[string]bool{}
	for _, group := range keyGroups() {
		for _, action := range group.actions {
			assert.Contains(t, d.screen(), action.Help().Desc)
			for _, name := range action.Keys() {
				assert.False(t, action.do != nil && taken[name], "%s is bound twice", name)
				taken[name] = true
			}
		}
	}
}

func TestParamsStartWithNoToggleApplied(t *testing.T) {
	d := drive(t, &project.Project{Params: "-", Stdin: stdin(`{channelName: pigeon, workspaceDir: /w}`)}).sees(`channel +as in --params`, `pigeon`)
	d.keys("w").sees(`--params gives one variant`).keys("c").sees(`\[line\]`)
}

func TestTheDocsListEveryKey(t *testing.T) {
	page, err := os.ReadFile("../docs/previewer.md")
	require.NoError(t, err)
	for _, group := range keyGroups()[:4] { // the rest are told in prose
		for _, action := range group.actions {
			assert.Contains(t, string(page), "| `"+action.Help().Key+"` |")
		}
	}
}

func TestLongFiguresLeaveRoomForNames(t *testing.T) {
	drive(t, promptFile("# Opening hours\n"+strings.Repeat("a ", 600_000))).sees(`▸opening-hours +✗? *1,200,0\d\d +600,0`)
}

func TestToolsAreRowsAndTheCostliestComesFirst(t *testing.T) {
	d := drive(t, promptFile(`{"system": "# Role\nShort.", "messages": [{"role": "user", "content": "private"}],
		"tools": [{"name": "book", "description": "Books a table at OpenClaw.", "input_schema": {}}]}`))
	d.sees(`tool:book +✗ +74 +≈\d+`, `conversation is not counted`).seesNo(`private`)
	d.keys("$").sees(`Costliest first in chars ─+\n▸ +74 +tool:book +Books`).keys("enter").sees(`▸tool:book`, `▸✗Books`)
	d.keys("E", "E").sees(`· claude`, `role +13 +≈\d`).keys("E", "E", "E").sees(`· o200k_`)
}
