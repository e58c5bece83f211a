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

// Published packages, with a forbidden word planted in text that is sent, in text that could be, and in text that cannot.
func TestScoreOnPublishedPackages(t *testing.T) {
	const projects = "../../../shared/projects/"
	if os.Getenv("PROMPTSCOPE_TEST_PACKAGES") == "" || testing.Short() {
		t.Skip("it installs packages, so it runs only with PROMPTSCOPE_TEST_PACKAGES=1")
	}
	if _, err := os.Stat(projects); err != nil {
		t.Skip("there is no ../shared/projects")
	}
	binary := filepath.Join(t.TempDir(), "promptscope")
	require.NoError(t, exec.Command("go", "build", "-o", binary, ".").Run())
	score := exec.Command("python3", projects+"score", binary)
	score.Env, score.Stderr = append(os.Environ(), "SCORE_TIMEOUT=900"), os.Stderr
	out, err := score.Output()
	require.NoError(t, err)
	t.Log("\n" + string(out))

	total := map[string]int{}
	for name, figures := range figuresOf(t, string(out)) {
		assert.Zero(t, figures["errors"], name)
		assert.Equal(t, 1, figures["whole"], name)
		assert.Equal(t, figures["shown"], figures["placed"], name)
		assert.LessOrEqual(t, figures["pack"], 160, name)
		assert.LessOrEqual(t, figures["unseen"], 100, name)
		for column, figure := range figures {
			total[column] += figure
		}
	}
	assert.Positive(t, total["found"])
	assert.LessOrEqual(t, total["plants"]-total["found"], 2, "plants that were missed")
	assert.LessOrEqual(t, total["fooled"], 4)
	assert.LessOrEqual(t, total["noise"], 3)
}

// figuresOf reads each row of a table up to its times, whose headings have spaces in them.
func figuresOf(t *testing.T, table string) map[string]map[string]int {
	t.Helper()
	head, rows, _ := strings.Cut(table, "\n")
	head, _, _ = strings.Cut(head, "init s")
	all := map[string]map[string]int{}
	for row := range strings.Lines(rows) {
		cells, figures := strings.Fields(row), map[string]int{}
		for i, column := range strings.Fields(head) {
			figure, err := strconv.Atoi(cells[i+1])
			require.NoError(t, err, row)
			figures[column] = figure
		}
		all[cells[0]] = figures
	}
	return all
}
