package project

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
)

func TestTheCommandLineAddsToAnEntrysListsAndWinsElsewhere(t *testing.T) {
	entry := Project{Exec: "run", Params: "entry.json", Host: "host.yaml", Sets: []string{"a=1"}, Timeout: time.Second}
	line := &Project{Params: "line.json", Sets: []string{"b=2"}, AllowNetwork: true, Timeout: time.Minute}
	given := func(names ...string) func(string) bool {
		return func(name string) bool { return slices.Contains(names, name) }
	}

	entry.Overlay(line, given("params", "set", "allow-network"))
	assert.Equal(t, Project{
		Exec: "run", Params: "line.json", Host: "host.yaml", Sets: []string{"a=1", "b=2"}, AllowNetwork: true, Timeout: time.Second,
	}, entry)

	entry.Overlay(line, given("timeout"))
	assert.Equal(t, time.Minute, entry.Timeout)
}

func TestAnEntryNamesPathsAndCommandsFromItsOwnFolder(t *testing.T) {
	p := &Project{Exec: "make prompt", Watch: []string{"src/*.go"}, AllowNetwork: true, Sets: []string{"a=1"}}
	assert.Equal(t, `{pack: "project/pack", exec: "cd project && make prompt", watch: ["project/src/*.go"], allow-network: true}`,
		p.AsEntry(paths.Real(".."), "pack"))
}
