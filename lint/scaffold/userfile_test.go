//go:build unix

package scaffold

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestSavingKeepsTheEncodingAndTheLineEnds(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, source := range []string{
		"a\r\n«n\r\n»b\r\n", "a\r«n\r»b\r", "a\n«n\n»b\r\n", "a\r\n«n\r\n»b\n", "\ufeffa\n«n\n»b\n",
		"\xff\xfea\x00\n\x00«n\x00\n\x00»b\x00\n\x00", "\xfe\xff\x00a\x00\n«\x00n\x00\n»\x00b\x00\n",
	} {
		before, after := marked(source)
		require.NoError(t, os.WriteFile("file", []byte(before), 0o600))
		file, err := readUserFile("file")
		require.NoError(t, err)
		require.NoError(t, file.save("a\nn\nb\n"))
		assert.Equal(t, after, contentOf(t, "file"))
	}
}

func TestListingAPromptKeepsAllOfTheUsers(t *testing.T) {
	t.Chdir(t.TempDir())
	before, after := marked("version: 1\r\nprompts: &all\r\n  a:\r\n    exec: |\r\n      echo hi\r\n      # done\r\n«  b: {pack: gate}\r\n»")
	require.NoError(t, os.WriteFile("real.yaml", []byte(before), 0o600))
	require.NoError(t, os.WriteFile("real.yaml.new", []byte("a draft"), 0o600))
	require.NoError(t, os.Chmod("real.yaml", 0o666)) // more than the umask allows
	require.NoError(t, os.Symlink("real.yaml", project.RepositoryName))

	_, err := List("b", "gate", &project.Project{})
	require.NoError(t, err)
	assert.Equal(t, after, contentOf(t, "real.yaml"))
	assert.Equal(t, "a draft", contentOf(t, "real.yaml.new"))
	info, err := os.Stat("real.yaml")
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o666), info.Mode())
	files, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, files, 3)

	_, err = List("b", "other", &project.Project{})
	require.ErrorContains(t, err, "already has a prompt b")
}
