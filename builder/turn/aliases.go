// Package turn keeps the names of builder/host/turn at the path of their first release.
package turn

import (
	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Message is [turn.Message].
type Message = turn.Message

// Part is [turn.Part].
type Part = turn.Part

// Request is [turn.Request].
type Request = turn.Request

// Turn is [turn.Turn].
type Turn = turn.Turn

// Mark is [turn.Mark].
func Mark(s string) string { return turn.Mark(s) }

// ParseHistory is [turn.ParseHistory].
func ParseHistory(file *text.File) ([]Message, error) { return turn.ParseHistory(file) }

// Plan is [turn.Plan].
func Plan(request Request, count func(string) int) (Turn, error) { return turn.Plan(request, count) }
