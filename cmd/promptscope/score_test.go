package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The published builders, with a forbidden word planted in each branch that their sample misses.
func TestScoreOnPublishedBuilders(t *testing.T) {
	script := "../../../shared/builders/score"
	if _, err := os.Stat(script); err != nil || testing.Short() {
		t.Skip("it needs ../shared, and a minute")
	}
	if exec.Command("sh", "-c", "command -v npm && python3 -c 'import jinja2, yaml'").Run() != nil {
		t.Skip("it needs npm, and a python3 with Jinja2 and PyYAML")
	}
	binary := filepath.Join(t.TempDir(), "promptscope")
	require.NoError(t, exec.Command("go", "build", "-o", binary, ".").Run())
	score := exec.Command("python3", script, binary)
	score.Env, score.Stderr = append(os.Environ(), "SCORE_TIMEOUT=600"), os.Stderr
	out, err := score.Output()
	require.NoError(t, err)
	t.Log("\n" + string(out))

	columns := strings.Fields("errors plants alone gated inReach reached decoys fooled worst junk")
	total := map[string]int{}
	for _, row := range strings.Split(strings.TrimSpace(string(out)), "\n")[1:] {
		for i, column := range columns {
			n, err := strconv.Atoi(strings.Fields(row)[i+1])
			require.NoError(t, err, row)
			total[column] += n
			if column == "worst" && strings.Fields(row)[5] != "0" { // a worker's own set-up is out of reach
				assert.True(t, 90 <= n && n <= 125, row)
			}
		}
	}
	require.Positive(t, total["plants"])
	assert.Zero(t, total["errors"]+total["junk"])
	assert.GreaterOrEqual(t, total["reached"]*49, total["inReach"]*42)
	assert.GreaterOrEqual(t, total["alone"]*62, total["plants"]*59)
	assert.GreaterOrEqual(t, total["gated"]*62, total["plants"]*59)
	assert.LessOrEqual(t, total["fooled"]*25, total["decoys"]*2)
}
