//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/lint"
)

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(top, path))
	require.NoError(t, err)
	return string(content)
}

func pages(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(top), "docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	return append(names, "README.md")
}

// A block after a line with only a `path` is a file. In a console block, each
// command must pass, and print what stands below it, if anything does.
var codeBlock = regexp.MustCompile("(?ms)(?:^`([^`\n]+)`\n)?^```(\\w*)\n(.*?)^```$")

var nodeFile = regexp.MustCompile("(?m)^`\\S+\\.[cm]?[jt]s`$")

func TestTheDocsExamplesRun(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(page, func(t *testing.T) {
			for sign, module := range map[string]string{".py": "sys", "from openai import": "openai"} {
				if strings.Contains(read(t, page), sign) && exec.Command("python3", "-c", "import "+module).Run() != nil {
					t.Skip("there is no python3 with " + module)
				}
			}
			if _, err := exec.LookPath("node"); err != nil && nodeFile.MatchString(read(t, page)) {
				t.Skip("there is no node")
			}
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS(top+"/testdata")))
			for _, block := range codeBlock.FindAllStringSubmatch(read(t, page), -1) {
				switch file, language, content := block[1], block[2], block[3]; {
				case file != "":
					saveByRename(t, filepath.Join(dir, file), content)
				case language == "go":
					assert.Contains(t, read(t, "builder/system_prompt_test.go")+read(t, "builder/load_test.go"), content, "Go code comes from a runnable example")
				case language == "console":
					runConsole(t, dir, content)
				}
			}
		})
	}
}

func runConsole(t *testing.T, dir, content string) {
	t.Helper()
	for _, step := range strings.Split("\n"+content, "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=t", "GIT_COMMITTER_NAME=t", "EMAIL=t@example.com")
		got, err := cmd.Output()
		require.NoError(t, err, "%s\n%s", command, got)
		if want != "" {
			assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(string(got)), command)
		}
	}
}

func TestTheDocsListEveryRuleAndCommand(t *testing.T) {
	var table strings.Builder
	for _, rule := range lint.Rules() {
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", rule.ID, rule.Severity, rule.Summary)
	}
	assert.Contains(t, read(t, "docs/rules.md"), "| --- |\n"+table.String()+"\n")
	for _, command := range new(app).rootCommand().Commands() {
		assert.Contains(t, read(t, "docs/commands.md"), "`"+command.Name())
	}
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := read(t, filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))))
			if link[2] != "" {
				anchors := strings.ReplaceAll(strings.ToLower(target), " ", "-")
				assert.Contains(t, anchors, "#-"+link[2]+"\n", "%s links to %s", page, link[0])
			}
		}
	}
}

func TestTheTopLevelHoldsNoOtherPackage(t *testing.T) {
	for path := range strings.FieldsSeq(goTool(t, "list", "./...")) {
		assert.Regexp(t, `^github.com/remoteclaw/promptscope/(cmd|tui|builder|lint)\b`, path)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	for packages, banned := range map[string]string{
		"./builder":     `promptscope/builder/(tokens|internal/(run|reach/|explore))|tiktoken|esbuild|tdewolff|go/parser|go-toml|landlock`,
		"./builder/...": `promptscope/(lint|tui|cmd)|charmbracelet|cobra`,
		"./lint/...":    `promptscope/(tui|cmd)|charmbracelet|cobra`,
	} {
		list := exec.Command("go", "list", "-deps", packages)
		list.Dir = top
		deps, err := list.Output()
		require.NoError(t, err)
		assert.Empty(t, regexp.MustCompile(banned).FindAllString(string(deps), -1), packages)
	}
}
