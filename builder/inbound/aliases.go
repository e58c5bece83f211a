// Package inbound keeps the names of builder/host/inbound at the path of their first release.
package inbound

import (
	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/text"
)

// HistoryEntry is [inbound.HistoryEntry].
type HistoryEntry = inbound.HistoryEntry

// Message is [inbound.Message].
type Message = inbound.Message

// Parse is [inbound.Parse].
func Parse(file *text.File) (*Message, error) { return inbound.Parse(file) }
