package project

import (
	"slices"
	"strings"
	"time"

	"github.com/remoteclaw/promptscope/builder/host/skills"
)

// A Flag is one thing that a user says of a project: on the command line, or under the same name in an entry of the
// repository. The help, the entries that are read and written, and the commands that are shown all come from Flags.
type Flag struct {
	Name  string
	topic Topic
	holds content
	// Field is a *string, a *bool, a *time.Duration, or for a repeatable flag a *[]string.
	Field any
	Usage string
}

// A Topic is what a flag is about.
type Topic int

// The topics.
const (
	AboutPrompt Topic = iota
	AboutBuilder
	AboutGuard
	AboutVariant
	AboutHost
)

// content is what a flag's text stands for, which says how it moves between the working directory and an entry's.
type content int

const (
	plain content = iota
	aPack
	aPath // or a glob, or FILE#NAME
	aNamedPath
	aCommand
)

// Flags lists the flags about some topics, or else all, each with its field in this project.
func (p *Project) Flags(topics ...Topic) []Flag {
	all := []Flag{
		{"pack", AboutPrompt, aPack, &p.Pack,
			"a built-in pack or a folder, as `NAME|DIR` (default: the nearest prompt.yaml, else remoteclaw)"},
		{"params", AboutVariant, aPath, &p.Params,
			"use exactly the values in a JSON or YAML `FILE` (- for stdin), and no samples"},
		{"run", AboutBuilder, aCommand, &p.Run,
			"take the prompts from the requests that `CMD` sends to a stand-in for the provider; repeatable"},
		{"builder", AboutBuilder, aPath, &p.Builder,
			"take the text from a function in a TypeScript, JavaScript or Python file, as `FILE[#NAME]`"},
		{"worker", AboutBuilder, aCommand, &p.Worker,
			"take the text from `CMD`, which answers each line of JSON params with a line of JSON"},
		{"exec", AboutBuilder, aCommand, &p.Exec,
			"take the text from `CMD`, which reads params as JSON and prints one prompt"},
		{"watch", AboutBuilder, aPath, &p.Watch,
			"count files that match `GLOB` among the source files, as --worker and --exec need; repeatable"},
		{"timeout", AboutBuilder, plain, &p.Timeout,
			"time limit for each answer of your builder (default 30s), or for each --run (default 10m)"},
		{"allow-write", AboutGuard, aPath, &p.AllowWrite,
			"let your builder write to the file or folder at `PATH`; repeatable"},
		{"allow-network", AboutGuard, plain, &p.AllowNetwork, "let your builder open connections"},
		{"tools", AboutPrompt, aPath, &p.Tools,
			"add the tools in a JSON `FILE`, in a provider's shape or MCP's; repeatable"},
		{"workspace", AboutHost, aPath, &p.Workspace, "take the assistant's files and skills from `DIR`"},
		{"skills", AboutHost, aNamedPath, &p.Skills,
			"read skills from `SOURCE=DIR`; sources: " + strings.Join(skills.Sources(), ", ")},
		{"host", AboutHost, aPath, &p.Host,
			"judge skills by the facts in `FILE` ({os, bins, env, config}), not by this machine"},
		{"snapshot", AboutHost, aPath, &p.Snapshot, "take the skills from a `FILE` that skills --format snapshot wrote"},
		{"message", AboutHost, aPath, &p.Message, "the incoming message, a JSON or YAML `FILE` with the host's field names"},
		{"set", AboutVariant, plain, &p.Sets, "pin a toggle, as `TOGGLE=OPTION`; repeatable"},
		{"value", AboutVariant, plain, &p.Values, "fix one param, as `NAME=TEXT`; repeat it for each item of a list"},
	}
	return slices.DeleteFunc(all, func(f Flag) bool { return topics != nil && !slices.Contains(topics, f.topic) })
}

// texts returns what a flag was given, if it takes text.
func (f Flag) texts() []string {
	switch field := f.Field.(type) {
	case *[]string:
		return *field
	case *string:
		if *field != "" {
			return []string{*field}
		}
	}
	return nil
}

func (f Flag) isOn() bool {
	on, isSwitch := f.Field.(*bool)
	return isSwitch && *on
}

// Overlay adds the command line's flags to an entry's. A repeatable flag adds to the entry's list, and any other
// wins if it was given.
func (p *Project) Overlay(line *Project, given func(flag string) bool) {
	theirs := line.Flags()
	for i, flag := range p.Flags() {
		switch own := flag.Field.(type) {
		case *[]string:
			*own = slices.Concat(*own, theirs[i].texts())
		case *string:
			overlay(own, theirs[i], given)
		case *bool:
			overlay(own, theirs[i], given)
		case *time.Duration:
			overlay(own, theirs[i], given)
		}
	}
	p.Stdin, p.History, p.Heartbeat = line.Stdin, line.History, line.Heartbeat
	p.Window, p.Reserve = line.Window, line.Reserve
}

func overlay[T comparable](own *T, line Flag, given func(flag string) bool) {
	var unset T
	if *own == unset || given(line.Name) {
		*own = *line.Field.(*T)
	}
}
