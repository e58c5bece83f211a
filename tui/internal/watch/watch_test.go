package watch

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

func TestSavesByRenameAndNewFoldersAreSeen(t *testing.T) {
	t.Chdir(t.TempDir())
	w, err := New()
	require.NoError(t, err)
	defer w.Close()
	globs := []string{project.Literal("a [1].md"), "skills/*/SKILL.md"}
	changes := func(do func() error) {
		t.Helper()
		w.Set(globs)
		require.NoError(t, do())
		select {
		case <-w.Changed:
		case <-time.After(time.Minute):
			t.Fatal("no change was reported")
		}
	}
	require.NoError(t, os.WriteFile("tmp", nil, 0o600))
	changes(func() error { return os.Rename("tmp", "a [1].md") })
	changes(func() error { return os.MkdirAll("skills/new", 0o700) })
	changes(func() error { return os.WriteFile("skills/new/SKILL.md", nil, 0o600) })

	assert.False(t, w.concerns(project.Literal(".")+"/a 1.md"))
	assert.False(t, w.concerns(project.Literal(".")+"/skills/new/notes.log"))
}
