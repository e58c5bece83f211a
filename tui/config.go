package tui

import (
	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
)

// Config is what the previewer shows, and how it gets it again.
type Config struct {
	// Source is shown first. Its Set is where the toggles start.
	Source builder.Source
	// Encoding is the one to start with.
	Encoding string
	// Notice is shown until the first key.
	Notice string
	// Lint has limits and bans to add to the pack's.
	Lint lint.Options
	// Project is what Source was opened from.
	Project *project.Project
}
