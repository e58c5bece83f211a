package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = "../.."
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func TestAProgramForTheReleasedAPIStillCompiles(t *testing.T) {
	goTool(t, "build", "./testdata/api")
}

func TestGoInstallInstallsOnlyPromptscope(t *testing.T) {
	commands := goTool(t, "list", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	assert.Equal(t, "github.com/remoteclaw/promptscope/cmd/promptscope\n", commands)
}
