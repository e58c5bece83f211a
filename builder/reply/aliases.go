// Package reply keeps the names of builder/host/reply at the path of their first release.
package reply

import "github.com/remoteclaw/promptscope/builder/host/reply"

// Directive is [reply.Directive].
type Directive = reply.Directive

// Fault is [reply.Fault].
type Fault = reply.Fault

// Item is [reply.Item].
type Item = reply.Item

// Options is [reply.Options].
type Options = reply.Options

// Verdict is [reply.Verdict].
type Verdict = reply.Verdict

// CheckExamples is [reply.CheckExamples].
func CheckExamples(prompt string, options Options) []Fault {
	return reply.CheckExamples(prompt, options)
}

// Parse is [reply.Parse].
func Parse(answer string, options Options) Verdict { return reply.Parse(answer, options) }
