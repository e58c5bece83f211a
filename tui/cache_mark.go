package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
)

// cacheMinimums are the prefix sizes, in tokens, below which providers cache nothing.
var cacheMinimums = []int{1024, 2048, 4096}

func (m *model) toggleCache() tea.Cmd {
	m.reader.showCache = !m.reader.showCache
	if m.reader.showCache {
		m.reader.resize(m.regions().text)
		m.reader.reveal(m.shown.prefix.end)
		m.followCursor()
	}
	return nil
}

func (b *browser) cacheMark(width int) string {
	label := "↑ stable to the end"
	if cause := b.preview.prefix.cause; cause != "" {
		label = "↓ stable up to " + text.Inline(cause)
	}
	return b.look.rule(b.look.key.Render(label), width)
}

func (b *browser) cacheLine() string {
	prefix, t := b.preview.prefix, b.look
	line := fmt.Sprintf(" cache: %s stable, the whole prompt ", b.preview.tokens(prefix.tokens)+" tokens")
	if prefix.cause != "" {
		line = fmt.Sprintf(" cache: %s stable, up to %s ", b.preview.tokens(prefix.tokens)+" tokens", text.Inline(prefix.cause))
	}
	line += t.dim.Render(" minimums")
	for _, minimum := range cacheMinimums {
		if prefix.tokens >= minimum {
			line += t.good.Render(" ✓ " + text.Number(minimum))
		} else {
			line += t.warn.Render(" ✗ " + text.Number(minimum))
		}
	}
	return line
}
