package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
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

func TestGoInstallInstallsOnlyPromptscope(t *testing.T) {
	commands := goTool(t, "list", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	assert.Equal(t, "github.com/remoteclaw/promptscope/cmd/promptscope\n", commands)
}

func TestOnlyTheHostKnowsItsParamsByName(t *testing.T) {
	names := regexp.MustCompile(`"(reactionGuidance|channelName|silentToken|workspaceDir|heartbeatPrompt)"`)
	for file := range strings.FieldsSeq(goTool(t, "list", "-f", `{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}`, "./...")) {
		file = strings.TrimPrefix(file, "github.com/remoteclaw/promptscope/")
		content, err := os.ReadFile("../../" + file)
		require.NoError(t, err)
		// SystemPromptParams are the params of the built-in pack.
		if !strings.HasPrefix(file, "builder/host/") && file != "builder/system_prompt.go" {
			assert.Empty(t, names.FindAllString(string(content), -1), file)
		}
	}
}
