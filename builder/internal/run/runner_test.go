//go:build unix

package run_test

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/run"
)

func ExampleShell() {
	output, _ := run.Shell(context.Background(), "tr a-z A-Z", []byte("$(never run)"), time.Minute)
	fmt.Println(output.Content())
	// Output: $(NEVER RUN)
}

func TestFailuresSayWhy(t *testing.T) {
	for command, want := range map[string]string{
		"echo no such module >&2; exit 3": "exit status 3\n  | no such module",
		"yes":                             "over the limit of 16 MiB",
		`printf 'caf\351 x'`:              "<exec>:1:4: these bytes are no text",
		"sleep 600 &":                     "left a process running",
	} {
		_, err := run.Shell(t.Context(), command, nil, time.Minute)
		require.ErrorContains(t, err, want)
	}
	for _, command := range []string{"sleep 600 | cat", "yes >&2"} {
		_, err := run.Shell(t.Context(), command, nil, 100*time.Millisecond)
		require.ErrorContains(t, err, "time limit of 100ms")
		assert.Less(t, len(err.Error()), 64<<10)
	}
}

func TestIdenticalParamsRunOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	runner := run.NewRunner("tee -a log", time.Minute)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			output, err := runner.Run(t.Context(), fmt.Append(nil, i%2))
			if assert.NoError(t, err) {
				assert.Equal(t, fmt.Sprint(i%2), output.Content())
			}
		})
	}
	group.Wait()
	log, err := os.ReadFile("log")
	require.NoError(t, err)
	assert.Len(t, log, len("0\n1\n"))
}

func TestUrgentWorkDoesNotWaitBehindASweep(t *testing.T) {
	t.Chdir(t.TempDir())
	runner := run.NewWorker(`while read -r p; do [ "$p" = 1 ] && touch busy && sleep 600; echo '"ok"'; done`, time.Hour)
	var sweep sync.WaitGroup
	sweep.Go(func() {
		_, err := runner.Run(t.Context(), []byte("1"))
		assert.Error(t, err)
	})
	require.Eventually(t, func() bool { return os.Remove("busy") == nil }, time.Minute, time.Millisecond)
	output, err := runner.Run(builder.Urgent(t.Context()), []byte("2"))
	require.NoError(t, err)
	assert.Equal(t, "ok", output.Text)
	runner.Close()
	sweep.Wait()
}

func TestAFreshRunnerKnowsTheSameParams(t *testing.T) {
	runner := run.NewWorker(`read -r p; echo "\"$PROMPTSCOPE_PARAMS\""; cat`, time.Minute)
	runner.Params = []string{"shop"}
	defer runner.Close()
	output, err := runner.Afresh().Run(t.Context(), []byte("{}"))
	require.NoError(t, err)
	assert.Equal(t, "shop", output.Text)
}
