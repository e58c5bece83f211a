package panes

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder/text"
)

func TestAPagerScrollsAndLaysOutOnceForEachWidth(t *testing.T) {
	var p pager
	layouts := 0
	p.set(func(int) []string {
		layouts++
		return []string{"first", "second", "third"}
	})
	view := func(width int) string { return strings.Join(p.View(Scene{}, width, 3), "\n") }
	assert.Regexp(t, `more.*\nfirst *\nsecond *$`, view(40))
	p.scroll(tea.KeyMsg{Type: tea.KeyDown})
	assert.Regexp(t, `\nsecond *\nthird *$`, view(40))
	assert.NotContains(t, view(40), "more")
	assert.Equal(t, 1, layouts)
	view(30)
	assert.Equal(t, 2, layouts)
}

func TestOnlyItsOwnKeysCloseAPane(t *testing.T) {
	press := func(r rune) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}} }
	assert.Equal(t, closePane, closeOn(press('q')))
	assert.Nil(t, closeOn(press('1')))
	assert.Equal(t, closePane, closeOn(press('1'), KeyNumbered))
}

func TestAnErrorKeepsItsPlaceWhenWrapped(t *testing.T) {
	at := (&text.File{Name: "a.md", Text: "one\ntwo"}).At(4)
	assert.Equal(t, at, PlaceOf(fmt.Errorf("rendering: %w", at.Errorf("no"))))
	assert.Zero(t, PlaceOf(assert.AnError))
}
