package lint_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

func ExampleRun() {
	pack, _ := builder.Builtin("remoteclaw")
	counter, _ := tokens.New("o200k_base")
	result, err := lint.Run(context.Background(), lint.Options{Counter: counter}, builder.Source{Pack: pack})
	fmt.Println(result.OK, result.Variants, err)
	// Output: true 756 <nil>
}

// packOf loads a pack written the way the rules' examples are.
func packOf(t testing.TB, archive string) *builder.Pack {
	t.Helper()
	files := fstest.MapFS{"prompt.yaml": {}}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files[file.Name] = &fstest.MapFile{Data: slices.Clone(file.Data)}
	}
	manifest := files["prompt.yaml"]
	if !strings.Contains(string(manifest.Data), "sections:") {
		manifest.Data = append(manifest.Data, "sections: [{id: main, file: main.md}]\n"...)
	}
	manifest.Data = append(manifest.Data, "version: 1\n"...)
	pack, err := builder.LoadFS(files, ".")
	require.NoError(t, err)
	return pack
}

func check(t testing.TB, source builder.Source) *lint.Result {
	t.Helper()
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	result, err := lint.Run(t.Context(), lint.Options{Counter: counter, Strict: true}, source)
	require.NoError(t, err)
	return result
}

// places lists every finding as "rule file:line:column".
func places(result *lint.Result) string {
	var all []string
	for _, f := range result.Findings {
		all = append(all, fmt.Sprintf("%s %s:%d:%d", f.Rule, f.File, f.Line, f.Column))
	}
	return strings.Join(all, ", ")
}

// checkText lints a prompt file under a pack that forbids the usual strings.
func checkText(t *testing.T, content string) *lint.Result {
	t.Helper()
	pack := packOf(t, "-- prompt.yaml --\nforbidden: [OpenClaw, SOUL.md, pi-embedded, internal use, {regex: 'TICKET-\\d+', message: no tickets}]\nsections: []")
	return check(t, builder.Source{Pack: pack, File: &text.File{Name: "f", Text: content}})
}

// exampleOf opens a rule's example, which is a pack or a builder.
func exampleOf(t *testing.T, archive string) builder.Source {
	code, isBuilder := strings.CutPrefix(archive, "-- builder.py --\n")
	if strings.HasPrefix(archive, "-- CLAUDE.md --") {
		dir := t.TempDir()
		for _, file := range txtar.Parse([]byte(archive)).Files {
			require.NoError(t, os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o600))
		}
		source, err := (&project.Project{Pack: "plain", File: filepath.Join(dir, "CLAUDE.md")}).Open()
		require.NoError(t, err)
		return source
	}
	if !isBuilder {
		return builder.Source{Pack: packOf(t, archive)}
	}
	code, manifest, _ := strings.Cut(code, "-- prompt.yaml --\n")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	file := filepath.Join(t.TempDir(), "builder.py")
	require.NoError(t, os.WriteFile(file, []byte(code), 0o600))
	p := &project.Project{Builder: file, Timeout: time.Minute}
	t.Cleanup(p.Close)
	if gap, _ := p.Unguarded(); gap != "" && strings.Contains(code, "open(") {
		t.Skip(gap)
	}
	source, err := p.OpenWith(packOf(t, "-- prompt.yaml --\n"+manifest+"\nsections: []"))
	require.NoError(t, err)
	return source
}

func TestEveryRuleFiresOnItsBadExampleAndNotOnItsGoodOne(t *testing.T) {
	for _, rule := range lint.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			bad := check(t, exampleOf(t, rule.Bad))
			require.NotEmpty(t, bad.Findings)
			for _, f := range bad.Findings {
				assert.Equal(t, rule.ID, f.Rule, f.Message)
				assert.Equal(t, rule.Severity, f.Severity)
			}
			assert.Empty(t, places(check(t, exampleOf(t, rule.Good))))
		})
	}
}

func TestBuiltinPacksPassStrict(t *testing.T) {
	for _, name := range builder.Builtins() {
		pack, err := builder.Builtin(name)
		require.NoError(t, err)
		result := check(t, builder.Source{Pack: pack})
		assert.Empty(t, places(result), name)
		assert.Len(t, result.Budgets, len(pack.Budgets))
	}
}

func TestSchemaListsEveryRule(t *testing.T) {
	var schema struct {
		Definitions struct{ Rule struct{ Enum []string } }
	}
	data, err := os.ReadFile("../builder/packs/prompt.schema.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &schema))
	var ids []string
	for _, rule := range lint.Rules() {
		ids = append(ids, rule.ID)
	}
	assert.ElementsMatch(t, ids, schema.Definitions.Rule.Enum)
}

func TestUnderIsStrict(t *testing.T) {
	for limit, ok := range map[string]bool{"chars: 3": false, "chars: 4": true, "utf16: 4": false, "utf16: 5": true} {
		result := check(t, builder.Source{Pack: packOf(t, "-- prompt.yaml --\nbudgets: [{id: b, under: {"+limit+"}}]\n-- main.md --\nab🙂")})
		assert.Equal(t, ok, result.OK, limit)
		assert.Equal(t, ok, result.Budgets[0].OK, limit)
	}
}

func TestSeverityAndWaivers(t *testing.T) {
	const body = "forbidden: [alpha]\n-- main.md --\nalpha one\nalpha two"
	run := func(settings string) *lint.Result {
		return check(t, builder.Source{Pack: packOf(t, "-- prompt.yaml --\n"+settings+"\n"+body)})
	}
	assert.Equal(t, 2, run("rules: {forbidden: warning}").Count(lint.Warning))
	off := run("rules: {forbidden: off}")
	assert.Empty(t, off.Findings)
	assert.Contains(t, off.Skipped, lint.Skip{Kind: "rule", ID: "forbidden", Reason: "it is off in the pack"})

	waived := run("waivers: [{rule: forbidden, file: main.md, line: 2, reason: quoted}]")
	assert.Equal(t, "forbidden main.md:1:1", places(waived))
	assert.Equal(t, 1, waived.Waived)
	assert.Equal(t, "forbidden main.md:1:1, forbidden main.md:2:1, stale-waiver prompt.yaml:1:11",
		places(run("waivers: [{rule: forbidden, file: ain.md, match: two, reason: quoted}]")))

	err := lint.Validate(packOf(t, "-- prompt.yaml --\nrules: {secrets: off}\n"+body))
	assert.EqualError(t, err, `prompt.yaml:1:9: unknown rule "secrets"; did you mean "secret"?`)
}

func TestAFloodOfFindingsIsCutAndSaysSo(t *testing.T) {
	result := checkText(t, strings.Repeat("OpenClaw ", 5000))
	assert.Len(t, result.Findings, 200)
	assert.Less(t, len(result.Findings[199].Snippet), 300)
	assert.Contains(t, result.Skipped, lint.Skip{Kind: "rule", ID: "forbidden", Reason: "it stopped after 200 findings"})
}

func TestTheGateRefusesWhatItCannotCheck(t *testing.T) {
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	for archive, want := range map[string]string{
		"-- main.md --\n \n": "the prompt is empty",
		"-- prompt.yaml --\nparams: {a: {required: true, sample: x}}\ntoggles: {t: {keep: {}, drop: {a: null}}}\n-- main.md --\nhi": "a is required, but no sample or toggle gives it a value (variant: t=drop)",
	} {
		_, err := lint.Run(t.Context(), lint.Options{Counter: counter}, builder.Source{Pack: packOf(t, archive)})
		assert.ErrorContains(t, err, want)
	}
}
