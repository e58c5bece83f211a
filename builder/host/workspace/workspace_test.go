package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/text"
)

func Example() {
	settings := workspace.Settings{Files: []string{"MEMORY.md"}, MaxFileChars: 20, MaxTotalChars: 1000}
	files, err := workspace.Load(fstest.MapFS{"MEMORY.md": {Data: []byte("Likes green tea. Moved to Oslo in May")}}, ".", settings)
	if err != nil {
		panic(err)
	}
	fmt.Println(workspace.Fit(files, settings)[0].Injected.Text)
	// Output:
	// Likes green te
	// [MEMORY.md truncated: kept 18 of 37 chars]
	//  May
}

func fit(t *testing.T, settings workspace.Settings, contents map[string]string) []workspace.File {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, content := range contents {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	files, err := workspace.Load(fsys, "ws", settings)
	require.NoError(t, err)
	return workspace.Fit(files, settings)
}

func TestWhatGoesInAndInWhatOrder(t *testing.T) {
	var got []string
	for _, f := range fit(t, workspace.DefaultSettings(), map[string]string{"memory.md": "m \n\n", "SOUL.md": "s", "USER.md": " \n", "CLAUDE.md": "c"}) {
		got = append(got, fmt.Sprintf("%s=%s", f.Name, f.Injected.Text))
	}
	assert.Equal(t, []string{
		"CLAUDE.md=c", "AGENTS.md=[AGENTS.md is missing]", "SOUL.md=s", "USER.md=", "IDENTITY.md=[IDENTITY.md is missing]",
		"TOOLS.md=[TOOLS.md is missing]", "HEARTBEAT.md=[HEARTBEAT.md is missing]", "memory.md=m",
	}, got)
	assert.Equal(t, "AGENTS.md", fit(t, workspace.DefaultSettings(), map[string]string{"AGENTS.md": "a", "CLAUDE.md": "c"})[0].Name)
}

func TestOneCharOverKeepsNineTenths(t *testing.T) {
	files := fit(t, workspace.DefaultSettings(), map[string]string{"AGENTS.md": strings.Repeat("x", 20_001), "SOUL.md": strings.Repeat("🙂", 10_000)})
	assert.Equal(t, &workspace.Cut{Start: 14_000, End: 16_001, Size: 2001, Limit: 20_000}, files[0].Cut)
	assert.Contains(t, files[0].Injected.Text, "x\n[AGENTS.md truncated: kept 18000 of 20001 chars]\nx")
	assert.Nil(t, files[1].Cut)
}

func TestTheLastFilesStarve(t *testing.T) {
	settings := workspace.Settings{Files: []string{"a", "b", "c"}, MaxFileChars: 1000, MaxTotalChars: 1500}
	files := fit(t, settings, map[string]string{"a": strings.Repeat("a", 1000), "b": strings.Repeat("b", 900), "c": "c"})
	assert.Nil(t, files[0].Cut)
	assert.Equal(t, &workspace.Cut{Start: 350, End: 800, Size: 450, ByTotal: true, Limit: 1500}, files[1].Cut)
	assert.Equal(t, &workspace.Cut{End: 1, Size: 1, ByTotal: true, Limit: 1500}, files[2].Cut)
	assert.Empty(t, files[2].Injected.Text)
}

func TestCutsSplitNoCharacterAndKeepToTheTotal(t *testing.T) {
	const family = "👨\u200d👩\u200d👧"
	contents := rapid.SliceOfN(rapid.SampledFrom([]string{family, "e\u0301", "日", "\n", "x"}), 50, 200)
	for seed := range 300 {
		settings := workspace.Settings{Files: []string{"a", "b"}, MaxFileChars: 20 + seed, MaxTotalChars: 64 + 2*seed}
		total := 0
		for _, f := range fit(t, settings, map[string]string{"a": strings.Join(contents.Example(seed), ""), "b": strings.Join(contents.Example(-seed), "")}) {
			total += text.UTF16(f.Injected.Text)
			require.True(t, utf8.ValidString(f.Injected.Text))
			require.NotRegexp(t, "[👨👩👧\u200d\u0301]", strings.NewReplacer(family, "", "e\u0301", "").Replace(f.Injected.Text))
		}
		require.LessOrEqual(t, total, settings.MaxTotalChars)
	}
}

func TestOneFileUnderTwoNamesLoadsOnce(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "MEMORY.md"), []byte("m"), 0o600))
	_ = os.Symlink(filepath.Join(dir, "MEMORY.md"), filepath.Join(dir, "memory.md")) // fails where names ignore case
	settings := workspace.Settings{Files: []string{"MEMORY.md", "memory.md"}, Optional: []string{"memory.md"}}
	files, err := workspace.Load(os.DirFS(dir), dir, settings)
	require.NoError(t, err)
	assert.Len(t, files, 1)
}
