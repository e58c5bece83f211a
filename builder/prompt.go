package builder

// Separator stands between the sections of a pack's prompt.
const Separator = "\n\n"

// A Prompt is a system prompt, section by section.
type Prompt struct {
	Text string
	// Sections lists omitted sections too.
	Sections []Section
}

// A Counter counts tokens in one encoding. Package tokens has the counters.
type Counter interface {
	Encoding() string
	Count(s string) int
}
