// Package skills keeps the names of builder/host/skills at the path of their first release.
package skills

import (
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Host is [skills.Host].
type Host = skills.Host

// Limits is [skills.Limits].
type Limits = skills.Limits

// Root is [skills.Root].
type Root = skills.Root

// Skill is [skills.Skill].
type Skill = skills.Skill

// Snapshot is [skills.Snapshot].
type Snapshot = skills.Snapshot

// Status is [skills.Status].
type Status = skills.Status

// The statuses.
const (
	Disabled   = skills.Disabled
	Dropped    = skills.Dropped
	Included   = skills.Included
	Ineligible = skills.Ineligible
	Invalid    = skills.Invalid
	Shadowed   = skills.Shadowed
)

// DefaultLimits is [skills.DefaultLimits].
func DefaultLimits() Limits { return skills.DefaultLimits() }

// Discover is [skills.Discover].
func Discover(roots []Root, limits Limits) ([]Skill, error) { return skills.Discover(roots, limits) }

// ParseHost is [skills.ParseHost].
func ParseHost(file *text.File) (Host, error) { return skills.ParseHost(file) }

// ParseSnapshot is [skills.ParseSnapshot].
func ParseSnapshot(file *text.File) (*Snapshot, error) { return skills.ParseSnapshot(file) }

// Select is [skills.Select].
func Select(found []Skill, host Host, limits Limits) *Snapshot {
	return skills.Select(found, host, limits)
}

// Sources is [skills.Sources].
func Sources() []string { return skills.Sources() }

// ThisMachine is [skills.ThisMachine].
func ThisMachine(found []Skill) Host { return skills.ThisMachine(found) }
