//go:build unix

package scaffold_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/scaffold"
)

func manifestFor(t *testing.T, command string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("sample.yaml", []byte("vip: false"), 0o600))
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	p := &project.Project{Exec: command, Params: "sample.yaml", Timeout: time.Minute}
	defer p.Close()
	_, err = scaffold.Write(t.Context(), "gate", "", p, lint.Options{Counter: counter})
	require.NoError(t, err)
	manifest, err := os.ReadFile("gate/prompt.yaml")
	require.NoError(t, err)
	return string(manifest)
}

func TestOnlyAHeadingOfEveryVariantIsRequired(t *testing.T) {
	manifest := manifestFor(t, `printf '# Role\nHelp.\n'; grep -q true && printf '# Gift\nTea.'; true`)
	assert.Contains(t, manifest, "{id: role, heading: Role, required: true}\n  - {id: gift, heading: Gift}\n")
	assert.Contains(t, manifest, "under: {chars: 26,")
}

func TestASecretInAHeadingStaysOutOfTheManifest(t *testing.T) {
	manifest := manifestFor(t, `printf '# password: tulip-4471\nHelp.\n# Role\nHelp.'`)
	assert.Contains(t, manifest, "heading: Role")
	assert.NotContains(t, manifest, "tulip")
}
