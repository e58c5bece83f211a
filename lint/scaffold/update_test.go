//go:build unix

package scaffold_test

import (
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/scaffold"
)

func TestAnEditThatIsSavedDuringAnUpdateIsKept(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("it needs python3")
	}
	t.Chdir(t.TempDir())
	const edited = "version: 1\nforbidden: [refund]\n"
	const source = "def build(vip=False):\n    return 'Help them.' + (' Greet them by name.' if vip else '')\n"
	require.NoError(t, os.WriteFile("agent.py", []byte(source), 0o600))
	require.NoError(t, os.WriteFile("prompt.yaml", []byte("version: 1\n"), 0o600))
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	update := func(options lint.Options) error {
		p := &project.Project{Builder: "agent.py", Timeout: time.Minute}
		defer p.Close()
		_, err := scaffold.Update(t.Context(), ".", p, options)
		return err
	}
	manifest := func() string {
		data, err := os.ReadFile("prompt.yaml")
		require.NoError(t, err)
		return string(data)
	}

	edit := sync.OnceFunc(func() { assert.NoError(t, os.WriteFile("prompt.yaml", []byte(edited), 0o600)) })
	err = update(lint.Options{Counter: counter, Progress: func(int, int) { edit() }})
	require.ErrorContains(t, err, "prompt.yaml changed while init ran")
	assert.Equal(t, edited, manifest())

	require.NoError(t, update(lint.Options{Counter: counter}))
	assert.Contains(t, manifest(), edited)
	assert.Contains(t, manifest(), "{vip: true}")
}
