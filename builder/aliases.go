package builder

import (
	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/internal/request"
)

// The parts of a pack. Their fields and methods are documented in builder/internal/pack.
type (
	// A Pack is a loaded prompt.yaml with its text files.
	Pack = pack.Pack
	// A Param declares a value that templates may use.
	Param = pack.Param
	// Params are values for a pack's params.
	Params = pack.Params
	// A Toggle is a named choice. Its first option is the default.
	Toggle = pack.Toggle
	// A Variant maps toggles to options.
	Variant = pack.Variant
	// A Condition maps toggles to the options that it allows.
	Condition = pack.Condition
	// A SectionSpec declares a section.
	SectionSpec = pack.SectionSpec
	// A Section is one part of a prompt, trimmed at both ends.
	Section = pack.Section
	// A Budget is one limit in one unit.
	Budget = pack.Budget
	// A Unit is what a budget counts.
	Unit = pack.Unit
	// A Coverage is the part of a request that a budget covers.
	Coverage = pack.Coverage
	// A Tool is the definition of something that a model may call.
	Tool = request.Tool
	// A Size is the size of a text in every unit.
	Size = pack.Size
	// A Ban is a forbidden string, or a forbidden regular expression.
	Ban = pack.Ban
	// A RuleSetting gives a rule its severity.
	RuleSetting = pack.RuleSetting
	// A Waiver excuses a finding.
	Waiver = pack.Waiver
	// An UnseenEntry is a line of a pack's unseen list.
	UnseenEntry = pack.UnseenEntry
)

// The units.
const (
	Chars  = pack.Chars
	UTF16  = pack.UTF16
	Bytes  = pack.Bytes
	Tokens = pack.Tokens
)

// The parts of a request.
const (
	OfTools   = pack.OfTools
	OfRequest = pack.OfRequest
)

// ManifestName is the file that makes a folder a pack.
const ManifestName = pack.ManifestName

// UnseenName is the file beside it that lists the passages which init could not reach.
const UnseenName = pack.UnseenName
