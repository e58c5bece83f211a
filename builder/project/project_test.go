package project_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

// within moves to a new repository that holds some files.
func within(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir(".git", 0o700))
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

func TestABuildersFileMayHoldAHash(t *testing.T) {
	within(t, map[string]string{"c#.py": ""})
	for given, file := range map[string]string{"c#.py": "c#.py", "c#.py#build": "c#.py", "a.ts#A.b": "a.ts"} {
		assert.Equal(t, file, (&project.Project{Builder: given}).BuilderFile())
	}
}

func TestAFolderStandsForItsPromptFiles(t *testing.T) {
	within(t, map[string]string{"p/b.md": "b", "p/a.txt": "a", "p/logo.png": "", "p/.hidden/c.md": "c"})
	found, err := project.Expand([]string{"p", "p/*.md"})
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join("p", "a.txt"), filepath.Join("p", "b.md")}, found.Files)
	assert.Equal(t, 1, found.LeftOut)
	_, err = project.Expand([]string{"p/*.j2"})
	assert.EqualError(t, err, "p/*.j2: no files match")
}

func TestAGateDoesNotFallBackPastAPackBelow(t *testing.T) {
	within(t, map[string]string{"p/prompt.yaml": "version: 1"})
	_, err := (&project.Project{}).OpenAll(nil)
	require.ErrorContains(t, err, "--pack ./p")
	t.Chdir("p")
	source, err := (&project.Project{}).Open()
	require.NoError(t, err)
	assert.Equal(t, ".", source.Pack.Name)
}

func TestQuotedTextStaysOneWord(t *testing.T) {
	for s, want := range map[string]string{"a/b.md": "a/b.md", "it's $(x)": `'it'\''s $(x)'`, "a\x1b": `$'a\033'`} {
		assert.Equal(t, want, project.Quote(s))
	}
}
