// Package skills finds an assistant's skills, and decides which of them the host
// would list in the prompt. Discover and ThisMachine do the I/O; Select is pure.
package skills

import (
	"io/fs"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Sources returns the six places that skills come from, the weakest first.
func Sources() []string {
	return []string{"extra", "bundled", "managed", "personal", "project", "workspace"}
}

// A Root is a folder whose subfolders are skills.
type Root struct {
	// Source is one of Sources.
	Source string
	FS     fs.FS
	// Dir is the folder as reports show it, and Location as the prompt gives it.
	Dir, Location string
}

// Limits are the host's, which move between releases.
type Limits struct {
	MaxFileBytes, MaxSkills int
	// MaxChars bounds the whole block, in UTF-16 units.
	MaxChars int
	// PreambleChars is the host's own text ahead of the block, which counts towards MaxChars.
	PreambleChars int
	// MaxFolders is how many folders of one source are read; 0 is all.
	MaxFolders int
}

// DefaultLimits returns the usual limits.
func DefaultLimits() Limits {
	return Limits{MaxFileBytes: 256_000, MaxSkills: 150, MaxChars: 30_000, PreambleChars: 330, MaxFolders: 200}
}

// Status says why a skill is in or out.
type Status string

// The statuses.
const (
	Included   Status = "included"
	Shadowed   Status = "shadowed"
	Ineligible Status = "ineligible"
	Disabled   Status = "disabled"
	Invalid    Status = "invalid"
	// Dropped skills are lost to a limit.
	Dropped Status = "dropped"
)

// A Skill is one SKILL.md that was found.
type Skill struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Source      string `json:"source"`
	File        string `json:"file"`
	Location    string `json:"location"`
	Status      Status `json:"status"`
	Reason      string `json:"reason"`
	// Warning is about a skill that is read here, but that the host would drop.
	Warning string `json:"warning,omitempty"`
	// At is where Reason or Warning points.
	At text.Place `json:"-"`

	name, description text.Traced
	warnedAt          text.Place
	needs             needs
}

// needs are what a skill asks of the host.
type needs struct {
	always                         bool
	os, bins, anyBins, env, config []string
}

func (s *Skill) leaveOut(status Status, reason string) { s.Status, s.Reason = status, reason }
