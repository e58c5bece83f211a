package project

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
)

func TestSymlinksInARevisionStayInThePack(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", fstest.MapFS{
		"outside.md": {Data: []byte("private")}, "p/texts/real.md": {Data: []byte("public")},
		"p/prompt.yaml": {Data: []byte("version: 1\nsections: [{id: a, file: link.md}]")},
	}))
	for target, want := range map[string]string{"texts/real.md": "", "../outside.md": "leads outside", "link.md": "loops"} {
		_ = os.Remove("p/link.md")
		if os.Symlink(target, "p/link.md") != nil {
			t.Skip("symlinks are not available")
		}
		for _, args := range []string{"init -q", "add .", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm t"} {
			require.NoError(t, exec.Command("git", strings.Fields(args)...).Run())
		}
		files, err := packAt(t.Context(), &builder.Pack{Name: "p", Dir: "p"}, "HEAD")
		require.NoError(t, err)
		pack, err := builder.LoadFS(files, "base")
		if want != "" {
			require.ErrorContains(t, err, want)
			continue
		}
		require.NoError(t, err)
		assert.Equal(t, "public", pack.Files[1].Text)
	}
}
