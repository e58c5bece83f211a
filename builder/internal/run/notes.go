package run

import (
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
)

// notes are what one of our own workers has seen during a run.
type notes struct {
	Files     []string
	Entry     string
	Signature []find.Shape
	Evaluated string
	// Broken means that the builder could not be loaded, so that no params would help.
	Broken bool
	// Absent are the fields that it has looked for in vain, and Copied the maps in whose copies it may have looked unseen.
	Absent, Copied [][]string
	// Repeats means that the answer looks like one that the builder has kept.
	Repeats bool
	// Attempts are the run's writes and connections, and AttemptsAtLoad those of the builder's imports.
	Attempts, AttemptsAtLoad []guard.Attempt
}

// Sources returns the builder's passages.
func (r *Runner) Sources() *find.Sources { return r.Files.Passages() }

// Function returns the name of the function that a --builder's runs have called, or "" ahead of the first.
func (r *Runner) Function() string {
	r.Files.mu.Lock()
	defer r.Files.mu.Unlock()
	return r.Files.called
}

func (r *Runner) takeNotes(n notes) {
	if n.Entry != "" {
		r.Sources().Enter(r.Files.entry, n.Entry)
		r.Files.mu.Lock()
		r.Files.called = n.Entry
		r.Files.mu.Unlock()
	}
	r.Files.note(n.Files)
}
