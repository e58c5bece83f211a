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

// The builders of published packages, with a forbidden word planted in each branch that their sample misses.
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

	for name, plants := range map[string]int{"stagehand": 8, "pi": 7} {
		t.Run(name, func(t *testing.T) {
			score := exec.Command("python3", projects+"score", binary, projects+name)
			score.Env, score.Stderr = append(os.Environ(), "SCORE_TIMEOUT=600"), os.Stderr
			out, err := score.Output()
			require.NoError(t, err)
			t.Log("\n" + string(out))

			figures := figuresOf(t, string(out))
			right := map[string]int{"errors": 0, "whole": 1, "plants": plants, "found": plants, "fooled": 0, "noise": 0}
			for column, want := range right {
				assert.Equal(t, strconv.Itoa(want), figures[column], column)
			}
		})
	}
}

// figuresOf reads a table of one row, up to its times, whose headings have spaces in them.
func figuresOf(t *testing.T, table string) map[string]string {
	t.Helper()
	head, row, _ := strings.Cut(table, "\n")
	head, _, _ = strings.Cut(head, "init s")
	columns, cells := strings.Fields(head), strings.Fields(row)
	require.Greater(t, len(cells), len(columns))
	figures := map[string]string{}
	for i, column := range columns {
		figures[column] = cells[i+1]
	}
	return figures
}
