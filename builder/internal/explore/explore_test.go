package explore

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// explored explores a Python function that takes its params by name, from an empty sample.
func explored(t *testing.T, source string, maxRuns int) (*Found, error) {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("agent.py", []byte(source), 0o600))
	open := func(params []string) *run.Runner {
		runner, err := run.NewBuilder("agent.py", "build", time.Minute)
		require.NoError(t, err)
		t.Cleanup(func() { runner.Close() })
		runner.Explore, runner.Params = true, params
		return runner
	}
	first := open(nil)
	answer, _ := first.Ask(t.Context(), []byte("{}")) // it may need params; only its signature matters
	task := Task{Sample: value.Value{Kind: value.Object}, Signature: answer.Signature, MaxRuns: maxRuns, Progress: func(int, int) {}}
	var params []string
	for _, shape := range task.Signature {
		params = append(params, shape.Name)
	}
	task.Runner = open(params)
	return Explore(t.Context(), task)
}

func patchesOf(found *Found) string {
	var all strings.Builder
	for _, toggle := range found.Toggles {
		for _, option := range toggle.Options {
			all.WriteString(strings.ReplaceAll(option.Patch, " ", "") + "\n")
		}
	}
	return all.String()
}

const shop = `
def build(name, tier="basic", late=False, visits=0, debug=False):
    text = "You answer for the shop " + name.strip()
    if tier == "gold":
        text += " Offer a free service."
        if late:
            text += " Offer a ride home as well."
    if visits > 40:
        text += " Thank them for coming back."
    return text
`

func TestItFindsWhatEachBranchNeeds(t *testing.T) {
	found, err := explored(t, shop, 500)
	require.NoError(t, err)
	patches := patchesOf(found)
	assert.Contains(t, patches, `"tier":"gold"`)
	assert.Contains(t, patches, `"late":true`)
	assert.Contains(t, patches, `"visits":41`)
	assert.NotContains(t, patches, "debug", "it changes no text")
	assert.Equal(t, []string{"name"}, found.Filled)
	assert.NotEmpty(t, found.Cases, "one passage needs two options")
	assert.False(t, found.Cut)

	again, err := explored(t, shop, 500)
	require.NoError(t, err)
	assert.Equal(t, found, again)
}

func TestItStopsAtItsLimitAndSaysSo(t *testing.T) {
	found, err := explored(t, shop, 6)
	require.NoError(t, err)
	assert.True(t, found.Cut)
	assert.Equal(t, 6, found.Runs)
}

func TestAValueThatSpoilsThePromptIsNoOption(t *testing.T) {
	found, err := explored(t, `
def build(mode="chat"):
    if mode == "retired":
        raise ValueError("no such mode")
    if mode == "broken":
        return "You answer in the zone " + str({}.get(mode))
    return "You answer by voice." if mode == "voice" else "You answer in writing."
`, 500)
	require.NoError(t, err)
	assert.Contains(t, patchesOf(found), "voice")
	assert.NotRegexp(t, "retired|broken", patchesOf(found))
}

func TestABuilderThatNeverAnswersAsksForASample(t *testing.T) {
	_, err := explored(t, "def build(key):\n    raise ValueError('no account')\n", 500)
	require.ErrorContains(t, err, "no account")
	assert.ErrorContains(t, err, "--params FILE")
}

func TestItStopsWhenItHasLongFoundNothingNew(t *testing.T) {
	const idle = 60
	usual := mostIdleRuns
	mostIdleRuns = 6
	t.Cleanup(func() { mostIdleRuns = usual })
	var source strings.Builder
	source.WriteString("def build(late=False")
	for i := range idle {
		fmt.Fprintf(&source, ", idle%d=False", i)
	}
	source.WriteString("):\n    return 'You answer for the shop.' + (' Offer a ride home as well.' if late else '')\n")
	found, err := explored(t, source.String(), 100_000)
	require.NoError(t, err)
	assert.Contains(t, patchesOf(found), `"late":true`)
	assert.Less(t, found.Runs, idle, "one run for each param would be more")
	assert.False(t, found.Cut)
}
