package panes

import (
	"fmt"

	"github.com/remoteclaw/promptscope/builder/text"
)

// cacheMinimums are the prefix sizes, in tokens, below which providers cache nothing.
var cacheMinimums = []int{512, 1024, 2048, 4096}

func (b *Browser) cacheMark(width int) string {
	label := "↑ stable to the end"
	if cause := b.Shown.Prefix.cause; cause != "" {
		label = "↓ stable up to " + text.Inline(cause)
	}
	return b.Theme.rule(b.Theme.Key.Render(label), width)
}

// CacheLine says how much of the prompt a provider can cache.
func (b *Browser) CacheLine() string {
	prefix, t := b.Shown.Prefix, b.Theme
	line := fmt.Sprintf(" cache: %s stable, the whole prompt ", b.Shown.tokens(prefix.tokens)+" tokens")
	if prefix.cause != "" {
		line = fmt.Sprintf(" cache: %s stable, up to %s ", b.Shown.tokens(prefix.tokens)+" tokens", text.Inline(prefix.cause))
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
