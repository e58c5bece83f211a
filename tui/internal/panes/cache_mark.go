package panes

import (
	"fmt"

	"github.com/remoteclaw/promptscope/builder/text"
)

// cacheMinimums are the prefix sizes, in tokens, below which providers cache nothing.
var cacheMinimums = []int{512, 1024, 2048, 4096}

func (b *Browser) cacheMark(width int) string {
	label := "↑ stable to the end"
	if cause := b.Preview.Prefix.cause; cause != "" {
		label = "↓ stable up to " + text.Inline(cause)
	}
	return b.Look.Rule(b.Look.Key.Render(label), width)
}

// CacheLine says how much of the prompt a provider can cache.
func (b *Browser) CacheLine() string {
	prefix, t := b.Preview.Prefix, b.Look
	line := fmt.Sprintf(" cache: %s stable, the whole prompt ", b.Preview.tokens(prefix.tokens)+" tokens")
	if prefix.cause != "" {
		line = fmt.Sprintf(" cache: %s stable, up to %s ", b.Preview.tokens(prefix.tokens)+" tokens", text.Inline(prefix.cause))
	}
	line += t.Dim.Render(" minimums")
	for _, minimum := range cacheMinimums {
		if prefix.tokens >= minimum {
			line += t.good.Render(" ✓ " + text.Number(minimum))
		} else {
			line += t.Warn.Render(" ✗ " + text.Number(minimum))
		}
	}
	return line
}
