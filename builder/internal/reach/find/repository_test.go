package find

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
)

type tree = map[string]string

const rule = "Answer questions about tides, and never guess a time."

func written(t *testing.T, files tree) string {
	t.Helper()
	dir := paths.Real(t.TempDir())
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

// sent returns the lines at which an output is placed, and what its sources say. Entry is the file that was run.
func sent(t *testing.T, files tree, entry, output string) (places []string, s *Sources, report *reach.Report) {
	t.Helper()
	dir, run := written(t, files), &reach.Run{Text: output}
	s = NewSources(dir, dir, nil)
	s.UseRepository(ReadRepository(t.Context(), dir, dir), []string{filepath.Join(dir, entry)})
	report = s.Report(run)
	for _, span := range run.Spans {
		places = append(places, fmt.Sprintf("%s:%d", span.From.File.Name, span.From.Line()))
	}
	return slices.Compact(places), s, report
}

func TestARepositorysSourcesAreItsOwnCodeAndTemplates(t *testing.T) {
	files := tree{".gitignore": "ignored.py\n"}
	for _, name := range strings.Fields(`app.py src/a.ts src/b.j2 src/c.rb src/d.baml gate/agent.go notes.md ignored.py
		test_app.py src/a.test.ts src/a_test.go tests/a.py vendor/a.go third_party/a.py node_modules/a/a.js .venv/a.py
		env/lib/site-packages/a.py dist/a.js.map dist/a.d.ts promptscope.yaml gate/prompt.yaml gate/unseen.txt`) {
		files[name] = "text"
	}
	dir := written(t, files)
	require.NoError(t, exec.Command("git", "init", "--quiet", dir).Run())
	listed := map[string]bool{}
	for _, file := range ReadRepository(t.Context(), dir, dir) {
		listed[file.name] = file.IsSource
	}
	assert.Equal(t, map[string]bool{
		"/app.py": true, "/src/a.ts": true, "/src/b.j2": true, "/src/c.rb": true, "/gate/agent.go": true,
		"/src/d.baml": true, "/notes.md": false, "/.gitignore": false,
	}, listed)
}

func TestACommandsTextIsPlacedWhereItIsWritten(t *testing.T) {
	module, commonJS := "export const a = '"+rule+"';", "exports.a = '"+rule+"';"
	for name, c := range map[string]struct {
		files       tree
		entry, want string
	}{
		"escapes": {files: tree{"a.js": `f("Answer\nquestions ab\u006fut tides,\tand never guess a time.")`}, want: "a.js:1"},
		"joined": {
			files: tree{"a.go": "package a\nconst a = \"Answer questions about \" +\n\"tides, and never guess a time.\""},
			want:  "a.go:2 a.go:3",
		},
		"types":     {files: tree{"a.ts": "type A = string\n@b class B { c: A = `" + rule + "` }"}, want: "a.ts:2"},
		"JSX":       {files: tree{"a.js": "const b = <p/>;\n" + module}, want: "a.js:2"},
		"a tag":     {files: tree{"a.go": "package a\ntype A struct {\nB int `s:\"description=" + rule + "\"`\n}"}, want: "a.go:3"},
		"no reader": {files: tree{"a.rb": "\nA = '" + rule + "'"}, want: "a.rb:2"},
		"broken":    {files: tree{"a.js": "}{\n" + module}, want: "a.js:2"},
		"Markdown":  {files: tree{"a.md": rule, "a.js": "f('questions about tides')"}, want: "a.md:1"},
		"data":      {files: tree{"a.json": "{\n\"a\": \"" + rule + "\"}"}, want: "a.json:2"},
		"quoted":    {files: tree{"README.md": rule, "a.js": "// " + rule, "b.js": module}, want: "b.js:1"},
		"ignored":   {files: tree{".gitignore": "a.txt", "a.txt": rule}},

		"a module":      {files: tree{"a.cjs": commonJS, "a.js": commonJS, "a.mjs": module}, want: "a.mjs:1"},
		"CommonJS":      {files: tree{"a.js": module, "b.js": commonJS, "c.cjs": ""}, entry: "c.cjs", want: "b.js:1"},
		"the source":    {files: tree{"dist/a.js": module, "src/a.ts": module}, want: "src/a.ts:1"},
		"the build":     {files: tree{"dist/a.js": module, "dist/b.mjs": "", "src/a.ts": module}, entry: "dist/b.mjs", want: "dist/a.js:1"},
		"a stale build": {files: tree{"dist/a.js": module, "src/a.ts": strings.Replace(module, "never", "do", 1)}, want: "dist/a.js:1"},
	} {
		t.Run(name, func(t *testing.T) {
			places, _, _ := sent(t, c.files, c.entry, rule)
			assert.Equal(t, c.want, strings.Join(places, " "))
		})
	}
}

func TestTheCodeThatSendsAPromptIsNoPartOfIt(t *testing.T) {
	const late = "Say that the office is closed."
	for name, body := range map[string]string{
		"a key":      "send({ system: RULE + (p ? LATE : '') }); show('The answer has arrived.')",
		"a variable": "let prompt = RULE; if (p) prompt += LATE; show('The answer has arrived.'); return send({ prompt })",
		"a list":     "const system = [RULE]; if (p) system.push(LATE); send(system); show('The answer has arrived.')",
		"a part":     "const basePrompt = RULE; return basePrompt + (p ? LATE : 'office-is-open-today')",
	} {
		source := strings.NewReplacer("RULE", "'"+rule+"'", "LATE", "'"+late+"'").Replace("function f(p) { " + body + " }")
		_, _, report := sent(t, tree{"a.js": source}, "", rule)
		require.Len(t, report.Gaps, 1, name)
		assert.Equal(t, late, report.Gaps[0].Text.Text, name)
	}
}

func TestAFewWordsThatAnotherFileHasTooLeadNowhere(t *testing.T) {
	const line = "Look the tide up whenever an answer is required of you today."
	places, _, report := sent(t, tree{
		"a.js": "export const a = '" + rule + "';\n" +
			"export const run = (p) => p ? 'an answer is required' : 'There is no such port.';",
		"b.md": line,
	}, "", rule+"\n"+line)
	assert.Equal(t, []string{"a.js:1", "b.md:1"}, places)
	assert.Empty(t, missed(report))
}

func TestATemplateInAStringHasBranchesOfItsOwn(t *testing.T) {
	const late = "Say that the office is closed."
	for name, source := range map[string]string{
		"a.js":   "export const a = '" + rule + "{{#if late}}" + late + "{{/if}}';",
		"a.go":   "package a\nconst a = `" + rule + "{{if .Late}}" + late + "{{end}}`",
		"a.yaml": "a: " + rule + "{% if late %}" + late + "{% endif %}\nb: Nothing refers to these words.",
	} {
		places, _, report := sent(t, tree{name: source}, "", rule)
		assert.Len(t, places, 1, name)
		require.Len(t, report.Gaps, 1, name)
		assert.Equal(t, late, report.Gaps[0].Text.Text, name)
	}
}

func TestFrontMatterIsPlacedIfItShowsAndNotMissedIfNot(t *testing.T) {
	const front = "---\ndescription: Tells the tides of the coast.\n---\n"
	for output, want := range map[string][]string{rule: {"a.md:4"}, front: {"a.md:1"}, front + rule: {"a.md:1", "a.md:4"}} {
		places, _, report := sent(t, tree{"a.md": front + rule}, "", output)
		assert.Equal(t, want, places)
		assert.Empty(t, missed(report))
	}
}

func TestTheCodeThatJoinsACommandsTextIsFollowed(t *testing.T) {
	const late = "Say that the office is closed."
	constants := "export const BASE = 'RULE', MORE = 'LATE', OTHER = 'Nothing refers to these words.';"
	for name, files := range map[string]tree{
		"constants": {
			"texts.js": constants,
			"app.js":   "import { BASE, MORE } from './texts.js'; const f = (p) => [BASE, p && MORE].filter(Boolean).join(' ');",
		},
		"another name": {
			"texts.js": constants,
			"app.js":   "import { BASE as b, MORE } from './texts.js'; function f(p) { if (p) return MORE; return b; }",
		},
		"an alias": {
			"package.json": "{}", "src/lib/texts.ts": constants,
			"src/app/route.ts": "import * as t from '@/lib/texts'; const a = []; a.push(t.BASE); if (p) a.push(t.MORE);",
		},
		"functions": {
			"parts/role.js": "export const role = () => 'RULE';", "parts/late.js": "export const late = () => 'LATE';",
			"app.js": "import { role } from './parts/role.js'; import { late } from './parts/late.js'; send(role() + (p ? late() : ''));",
		},
		"methods":    {"a.js": "class A { role() { return 'RULE'; } all(p) { return this.role() + (p ? 'LATE' : ''); } }"},
		"a variable": {"a.js": "let text = dedent('RULE'); if (p) text += 'LATE'; send(text);"},
		"files": {
			"base.md": "RULE", "late.md": "LATE", "other.md": "Nothing refers to these words.",
			"a.js": "let text = readFileSync('base.md', 'utf8'); if (p) text += readFileSync('late.md', 'utf8');",
		},
		"computed names": {
			"parts/base.md": "RULE", "parts/late.md": "LATE", "parts/other.md": "Nothing refers to these words.",
			"a.js": "function load(n) { return readFileSync(`parts/${n}.md`); } send(load('base') + (p ? load('late') : ''));",
		},
		"a package": {
			"go.mod": "module a", "texts/a.go": "package texts\nconst Base, More = `RULE`, `LATE`",
			"a.go": "package a\nimport \"a/texts\"\nfunc f(p bool) string { if p { return texts.Base + texts.More }; return texts.Base }",
		},
	} {
		for path, source := range files {
			files[path] = strings.NewReplacer("RULE", rule, "LATE", late).Replace(source)
		}
		_, _, report := sent(t, files, "", rule)
		assert.Equal(t, []string{late}, missed(report), name)
	}
}

func TestOtherUsesOfACommandsTextGiveNoPassage(t *testing.T) {
	for _, use := range []string{
		"const answer = ask(BASE); return answer + 'Sources follow below.'",
		"const answer = BASE.pipe(model); return answer + 'Sources follow below.'",
		"send({ system: BASE }); return 'Thanks for your message.'",
		"return `${BASE} This is the prompt of another task.`",
		"return BASE ? 'A prompt has been set.' : ''",
		"const BASE = other(); return BASE + 'This is another variable.'",
	} {
		_, _, report := sent(t, tree{
			"texts.js": "export const BASE = '" + rule + "';",
			"app.js":   "import { BASE } from './texts.js'; function f() { " + use + " }",
		}, "", rule)
		assert.Empty(t, missed(report), use)
		assert.Equal(t, 1, report.Reached, use)
	}
}

func TestOnlyWhatHoldsACommandsTextIsFollowed(t *testing.T) {
	_, s, report := sent(t, tree{
		"agent/main.ts": "import { late } from './extra.js'; import { db } from '../store/db.js';\n" +
			"export const system = (p) => `" + rule + "` + (p.late ? late : '') + db();\n" +
			"export const tool = { description: 'Give the next high tide.', run: () => 'There is no such port.' };\n" +
			"export const help = () => 'Usage: tides PORT, or tides --help';",
		"agent/extra.ts": "export const late = 'Say that the office is closed.', other = 'Nothing refers to these words.';",
		"store/db.ts":    "export const db = () => 'The store has these words.';",
	}, "", rule+"\nGive the next high tide.\nA library wrote this.")
	require.Len(t, report.Gaps, 1)
	assert.Equal(t, "Say that the office is closed.", report.Gaps[0].Text.Text)
	assert.Len(t, s.loaded, 2)
	assert.Equal(t, [2]int{62, 79}, [2]int{report.Placed, report.Letters})
}
