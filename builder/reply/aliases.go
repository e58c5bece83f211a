// Package reply keeps the names of builder/host/reply at the path of their first release.
package reply

import "github.com/remoteclaw/promptscope/builder/host/reply"

// The types.
type (
	Directive = reply.Directive
	Fault     = reply.Fault
	Item      = reply.Item
	Options   = reply.Options
	Verdict   = reply.Verdict
)

// CheckExamples is [reply.CheckExamples].
func CheckExamples(prompt string, options Options) []Fault {
	return reply.CheckExamples(prompt, options)
}

// Parse is [reply.Parse].
func Parse(answer string, options Options) Verdict { return reply.Parse(answer, options) }
