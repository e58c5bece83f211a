// Package pack loads a prompt.yaml with its text files, and renders its sections.
package pack

import (
	"regexp"

	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// ManifestName is the file that makes a folder a pack.
const ManifestName = "prompt.yaml"

// A Pack is a loaded prompt.yaml with its text files. Treat it as read-only; it
// is then safe for concurrent use.
type Pack struct {
	// Name is a built-in pack's name, or the folder as reports show it.
	Name string
	// Dir is the folder on disk; it is empty for a pack that is not on disk.
	Dir string
	// Files are the files that were read, the manifest first.
	Files []*text.File
	// Strays are files beside the pack's texts that the manifest does not name.
	Strays []string

	Params  []Param
	Toggles []Toggle
	// Choices are what the declarations leave open and no toggle sets. They are set
	// like toggles, and a variant names only those that are not at their first option.
	Choices   []Toggle
	Sections  []SectionSpec
	Tools     []ToolSet
	Budgets   []Budget
	Forbidden []Ban
	Rules     []RuleSetting
	Waivers   []Waiver
	Unseen    UnseenList
	// Runs, if set, is the most runs of a builder that a sweep makes. It searches if the
	// variants are more, and starts with Cases.
	Runs  int
	Cases []Variant
	// Throws are errors with which a builder refuses some mixes of options.
	Throws []string
	// Providers are those that its requests go to.
	Providers []string

	host.Settings

	paramIndex, toggleIndexes, choiceIndex map[string]int
	// nodes has each value that a section reads, by its path.
	nodes map[string]*node
	// probed params hold a probe, which filler would bury.
	probed  map[string]bool
	samples value.Value
	// fixed are values that no toggle changes.
	fixed value.Value
	// wideFiller makes values=longest take two UTF-16 units a char.
	wideFiller bool
	takesAny   bool
}

// A SectionSpec declares a section.
type SectionSpec struct {
	ID string
	At text.Place
	// Heading finds the section in a prompt that something else built.
	Heading string
	// OtherHeadings do too, as the same heading in other languages does.
	OtherHeadings []string
	Required      bool
	MustContain   []string
	// Locked is the recorded hash of the text, written at LockedAt.
	Locked   string
	LockedAt text.Place

	// Reads names the params that the section depends on, and Prints those
	// whose text can reach it.
	Reads, Prints []string
	// Toggles are the indexes in Pack.Toggles of all that can change it.
	Toggles []int
	// Choices are the indexes in Pack.Choices of all that can change it.
	Choices []int
	// Literals is the template's own text, in every branch.
	Literals []text.Traced

	when     Condition
	needs    []string
	whyBlank string
	template *template.Template
	// chunk means that it is a part of a section, and so is not trimmed.
	chunk bool
}

// A Ban is a forbidden string, or a forbidden regular expression.
type Ban struct {
	Text    string
	Pattern *regexp.Regexp
	Message string
	// When says in which variants the ban holds. It is empty for all of them.
	When Condition
}

// A RuleSetting gives a rule its severity: "error", "warning" or "off".
type RuleSetting struct {
	Rule, Severity string
	At             text.Place
}

// A Waiver excuses a finding. Every field that is set must match it.
type Waiver struct {
	Rule string
	// File is the end of the finding's path.
	File string
	Line int
	// Match is text in the finding's line or message.
	Match  string
	Reason string
	At     text.Place
}
