// Package inbound keeps the names of builder/host/inbound at the path of their first release.
package inbound

import (
	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/text"
)

// The types.
type (
	HistoryEntry = inbound.HistoryEntry
	Message      = inbound.Message
)

// Parse is [inbound.Parse].
func Parse(file *text.File) (*Message, error) { return inbound.Parse(file) }
