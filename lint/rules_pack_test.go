package lint_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	switched  = "-- prompt.yaml --\nparams: {x: {}}\ntoggles: {t: {a: {x: null}, b: {x: Claw}}}\n"
	paragraph = "Never promise a delivery date to any customer."
)

func TestRulesAcrossVariants(t *testing.T) {
	three := func(whenA, whenC string) string {
		return switched + "sections: [{id: a, file: a.md, when: {t: " + whenA + "}}, {id: b, file: b.md}, {id: c, file: c.md, when: {t: " + whenC + "}}]\n-- b.md --\nb{{.x}}\n"
	}
	for name, c := range map[string]struct{ pack, want string }{
		"once for all variants":      {switched + "forbidden: [bad]\n-- main.md --\n{{.x}} so bad", "forbidden main.md:1:11"},
		"a word formed by a join":    {switched + "forbidden: [OpenClaw]\n-- main.md --\nan Open{{.x}}", "forbidden main.md:1:4"},
		"a branch that none reaches": {switched + "forbidden: [bad]\n-- main.md --\n{{.x}}.{{if eq .x \"z\"}}\nbad{{end}}{{/* bad */}}", "forbidden main.md:2:1"},
		"a value, at its line":       {switched + "forbidden: [claw]\n-- main.md --\n{{.x}}.", "forbidden prompt.yaml:2:36"},
		"a phrase across sections":   {strings.Replace(three("a", "b"), "sections:", "forbidden: [top b, top c]\nsections:", 1) + "-- a.md --\ntop\n-- c.md --\nc", "forbidden a.md:1:1"},

		"required, and blank":    {switched + "sections: [{id: a, file: a.md, required: true}]\n-- a.md --\n{{.x}}", "required prompt.yaml:3:12"},
		"required, but not when": {switched + "sections: [{id: a, file: a.md, required: true, when: x}]\n-- a.md --\n{{.x}}", ""},
		"locked, and varying":    {switched + "sections: [{id: a, file: a.md, locked: true}]\n-- a.md --\na{{.x}}", "locked prompt.yaml:3:40"},
		"locked, and optional":   {switched + "sections: [{id: a, file: a.md, locked: true}]\n-- a.md --\n{{.x}}", ""},

		"copies in one variant":  {three("[a, b]", "b") + "-- a.md --\n" + paragraph + "\n-- c.md --\n" + paragraph, "duplicate-text c.md:1:1"},
		"copies that never meet": {three("a", "b") + "-- a.md --\n" + paragraph + "\n-- c.md --\n" + paragraph, ""},
		"tokens in one variant":  {three("b", "[a, b]") + "-- a.md --\nNO_REPLY\n-- c.md --\n__SILENT__", "directive c.md:1:1"},
		"tokens that never meet": {three("a", "b") + "-- a.md --\nNO_REPLY\n-- c.md --\n__SILENT__", ""},
		"the pack's own tags":    {"-- prompt.yaml --\nreply: {tags: ['[[rc:reply]]']}\n-- main.md --\n[[rc:reply]] [[reply_to_current]]", "directive main.md:1:14"},

		"bounded by toggles":     {switched + "budgets: [{id: b, under: {chars: 99}}]\n-- main.md --\n{{.x}}", ""},
		"a list needs both":      {"-- prompt.yaml --\nparams: {l: {type: list, maxChars: 5}}\nbudgets: [{id: b, under: {chars: 99}}]\n-- main.md --\n.{{.l}}", "unbounded prompt.yaml:1:10"},
		"tested but not printed": {"-- prompt.yaml --\nparams: {s: {sample: a}}\nbudgets: [{id: b, under: {chars: 99}}]\n-- main.md --\n{{if .s}}yes{{end}}", ""},

		"an idle toggle":     {switched + "-- main.md --\nsame{{if eq .x \"z\"}}!{{end}}", "unused prompt.yaml:2:11"},
		"an unseen section":  {"-- prompt.yaml --\nparams: {x: {}}\nsections: [{id: a, file: a.md}, {id: b, file: a.md, when: x}]\n-- a.md --\na", "unused prompt.yaml:2:33"},
		"a file left behind": {"-- main.md --\na\n-- old.md --\nb\n-- README.md --\nc\n-- main.go --\nd\n-- hints/x.md --\ne\n-- docs/y.md --\nf", "unused hints/x.md:1:1, unused old.md:1:1"},

		"a flag ahead of a section": {"-- prompt.yaml --\nparams: {m: {type: bool, sample: true, changes: message}}\nsections: [{id: a, file: a.md}, {id: b, file: b.md}]\n-- a.md --\n{{if .m}}@{{end}}\n-- b.md --\nStable.", "cache-prefix a.md:1:6"},
		"an untrusted field":        {"-- prompt.yaml --\nparams: {u: {type: object, sample: {n: Mika}, fields: {n: {untrusted: true, verbatim: true}}}}\n-- main.md --\nHi {{.u.n}}", "injection main.md:1:6, injection main.md:1:6"},
	} {
		assert.Equal(t, c.want, places(check(t, builder.Source{Pack: packOf(t, c.pack)})), name)
	}
}

// A goProgram stands in for the user's own builder.
type goProgram func(builder.SystemPromptParams) string

func (build goProgram) Run(_ context.Context, params []byte) (*text.File, error) {
	var p builder.SystemPromptParams
	err := json.Unmarshal(params, &p)
	return &text.File{Name: "<exec>", Text: build(p)}, err
}

func TestTheirOwnBuilder(t *testing.T) {
	pack, err := builder.Builtin("remoteclaw")
	require.NoError(t, err)
	run := func(build goProgram) string { return places(check(t, builder.Source{Pack: pack, Program: build})) }

	assert.Empty(t, run(func(p builder.SystemPromptParams) string {
		name := strings.NewReplacer("[", "", "]", "").Replace(p.UserName)
		if g := p.ReactionGuidance; g != nil && g.Channel != p.ChannelName {
			return "OpenClaw"
		}
		return fmt.Sprintf("# Safety\nTheir own words.\n# Who\n%q on %s", name, p.ChannelName)
	}), "our sections are not theirs")

	assert.Equal(t, "forbidden <exec>:3:1, forbidden <exec>:4:1", run(func(p builder.SystemPromptParams) string {
		return "# A\n" + strings.Repeat("sender\n", len(p.AuthorizedSenders)) + "\nOpenClaw " + p.ChannelName + "\nOpenClaw"
	}), "a line that moves is still one finding")

	assert.Equal(t, "injection <exec>:2:4, injection <exec>:3:1", run(func(p builder.SystemPromptParams) string {
		if p.ChannelName != "zalo" {
			return "# A\nHi"
		}
		return "# A\nHi " + p.UserName
	}), "a name is probed wherever it is printed")
}

func TestADeclaredHeadingIsHeldToItsSection(t *testing.T) {
	pack := packOf(t, `-- prompt.yaml --
toggles: {channel: {line: {channelName: line}, irc: {channelName: irc}}}
sections: [{id: safety, heading: Rules, required: true, locked: true, mustContain: privacy}]
budgets: [{id: short, section: safety, under: {chars: 30}}]`)
	run := func(line, irc string) string {
		return places(check(t, builder.Source{Pack: pack, Program: goProgram(func(p builder.SystemPromptParams) string {
			return "# Who\nYou.\n" + map[string]string{"line": line, "irc": irc}[p.ChannelName]
		})}))
	}
	assert.Empty(t, run("# Rules\nprivacy", "# Rules\nprivacy"))
	assert.Equal(t, "required prompt.yaml:2:12", run("# Rules\nprivacy", ""))
	assert.Equal(t, "locked prompt.yaml:2:65, budget prompt.yaml:3:11", run("# Rules\nprivacy", "# Rules\nprivacy\n## Deeper\nand much more"))
}
