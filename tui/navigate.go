package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

func (m *model) goToFinding(f lint.Finding) tea.Cmd {
	if f.Variant == nil && f.Section == "" {
		return m.say("this finding is in no variant's text; %s opens its line", keyEdit.Help().Key)
	}
	variant := m.variant
	if f.Variant != nil {
		variant = fitted(f.Variant, m.source)
	}
	m.edits = map[string][]string{} // lint saw none of them
	m.afterRender = func() {
		for i, e := range m.shown.entries {
			if m.shown.concerns(f, e) {
				m.selectEntry(i)
			}
		}
		if e, ok := m.shown.extentOf(f); ok && e.end > e.start {
			m.goTo(e.start)
			return
		}
		// A cut has no text of its own, but its marker comes from that very place.
		section := m.shown.Sections[m.shown.entries[m.selected].section]
		if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.From == f.At }); i >= 0 {
			m.goTo(section.Offset + (section.Spans[i].Start+section.Spans[i].End)/2)
		}
	}
	return tea.Batch(m.open(nil), m.setVariant(variant))
}

// setValue shows a typed value where the prompt prints it.
func (m *model) setValue(v valueMsg) tea.Cmd {
	if v.lines == nil {
		delete(m.edits, v.param)
		return m.render()
	}
	m.edits[v.param] = v.lines
	m.afterRender = func() { m.revealParam(v.param) }
	return m.render()
}

func (b *browser) revealParam(name string) {
	for _, section := range b.preview.Sections {
		if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.Param == name }); i >= 0 {
			b.selected = b.preview.entryAt(section.Offset)
			b.reader.cursor = section.Offset + section.Spans[i].Start
			b.reader.top = b.reader.advance(b.reader.cursor, -2)
			return
		}
	}
}
