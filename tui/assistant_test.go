package tui

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

func TestFilesAndSkillsHaveRowsOfTheirOwn(t *testing.T) {
	t.Chdir("../testdata")
	d := drive(t, &project.Project{Pack: "assistant", Workspace: "workspace"}).resize(160, 60)
	d.sees(`MEMORY.md +! *18,0\d\d +[\d,]+ raw 21,799`, `planting +shadowed`, `tides +ineligible`, `trips +!invalid`, `5 owners`)
	d.keys("f", "enter").sees(`▸  MEMORY.md`, `▸ \[MEMORY.md truncated: kept 18000 of 21799 chars\]`, `workspace/MEMORY.md:240`)
	d.keys("f", "down", "enter").sees(`▸  trips`, `a colon inside an unquoted value`)
	require.Equal(t, "workspace/skills/trips/SKILL.md:3:1", d.SelectedPlace().String())
	d.keys("1", "1").sees(`tooling +mode is none`).seesNo(`MEMORY.md`)
	d.keys("4").sees(`changes nothing: section memory is omitted`)
}

func TestTheTurnIsOneBar(t *testing.T) {
	history := stdin(`{"role": "user", "content": "` + strings.Repeat("old ", 900) + `"}`)
	d := drive(t, &project.Project{Window: 4000, Reserve: 500, Heartbeat: true, History: "-", Stdin: history}).keys("T")
	d.sees(`\n █+▒+▓+·+░+ *\n`, `history +901 tokens +22%`, `reserve +500`, `0 messages dropped`)
	d.keys("h").sees(`system +500 tokens`)
}

func TestAnAnswerGetsItsVerdict(t *testing.T) {
	d := drive(t, builtin("remoteclaw")).keys("a")
	d.keys("NO_REPLY").sees(`Suppressed: the whole text is NO_REPLY`)
	d.keys(". [[quick_replies: a, b]]").sees(`Delivered`, `Directive: quick_replies`, `Warning: NO_REPLY silences only`)
	d.keys("ctrl+u", "HEARTBEAT_OK fine").sees(`Delivered`).keys("ctrl+t").sees(`Suppressed`)
}
