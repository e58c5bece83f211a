package tui

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/host/workspace"
)

func sampleWorkspace(t *testing.T) builder.Source {
	t.Helper()
	const dir = "../testdata/workspace"
	source := builtin(t, "assistant")
	files, err := workspace.Load(os.DirFS(dir), "ws", *source.Pack.Workspace)
	require.NoError(t, err)
	found, err := skills.Discover([]skills.Root{
		{Source: "project", FS: os.DirFS(dir + "/.agents/skills"), Dir: "ws/.agents/skills"},
		{Source: "workspace", FS: os.DirFS(dir + "/skills"), Dir: "ws/skills"},
	}, skills.DefaultLimits())
	require.NoError(t, err)
	source.Pack = source.Pack.WithInputs(builder.Inputs{
		Files: workspace.Fit(files, *source.Pack.Workspace), Skills: skills.Select(found, skills.Host{OS: "linux"}, skills.DefaultLimits()),
	})
	return source
}

func TestFilesAndSkillsHaveRowsOfTheirOwn(t *testing.T) {
	d := drive(t, sampleWorkspace(t)).resize(160, 60)
	d.sees(`MEMORY.md +! *18,0\d\d +[\d,]+ raw 21,799`, `planting +shadowed`, `tides +ineligible`, `trips +!invalid`, `5 owners`)
	d.keys("f", "enter").sees(`▸  MEMORY.md`, `▸ \[MEMORY.md truncated: kept 18000 of 21799 chars\]`, `ws/MEMORY.md:240`)
	d.keys("f", "down", "enter").sees(`▸  trips`, `a colon inside an unquoted value`)
	require.Equal(t, "ws/skills/trips/SKILL.md:3:1", d.selectedPlace().String())
	d.keys("1", "1").sees(`tooling +mode is none`).seesNo(`MEMORY.md`)
	d.keys("4").sees(`changes nothing: section memory is omitted`)
}

func TestTheTurnIsOneBar(t *testing.T) {
	d := drive(t, builtin(t, "remoteclaw")).keys("T")
	d.sees(`\n █+▒+▓·+░+ *\n`, `history +901 tokens +22%`, `reserve +500`, `0 messages dropped`)
	d.keys("h").sees(`system +500 tokens`)
}

func TestAnAnswerGetsItsVerdict(t *testing.T) {
	d := drive(t, builtin(t, "remoteclaw")).keys("a")
	d.keys("NO_REPLY").sees(`Suppressed: the whole text is NO_REPLY`)
	d.keys(". [[quick_replies: a, b]]").sees(`Delivered`, `Directive: quick_replies`, `Warning: NO_REPLY silences only`)
	d.keys("ctrl+u", "HEARTBEAT_OK fine").sees(`Delivered`).keys("ctrl+t").sees(`Suppressed`)
}
