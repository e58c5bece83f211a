package panes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
)

func bind(label, meaning string, keys ...string) key.Binding {
	if len(keys) == 0 {
		keys = []string{label}
	}
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, meaning))
}

// The one key map. The help and the footers are made from it.
var (
	KeyNextOption = bind("c h s r v", "next option of a toggle", "c", "h", "s", "r", "v")
	KeyLastOption = bind("C H S R V", "previous option", "C", "H", "S", "R", "V")
	KeyNumbered   = bind("1-9", "the pack's other toggles", strings.Split("123456789", "")...)
	KeyRequest    = bind("] [", "next, previous request", "]", "[")
	KeyPicker     = bind("t", "pick from all toggles")
	KeyWorst      = bind("w", "jump to the worst case")
	KeyValues     = bind("i", "try your own values")
	KeyMatrix     = bind("m", "matrix of budget used")

	KeyUp       = bind("↑ k", "up", "up", "k")
	KeyDown     = bind("↓ j", "down", "down", "j")
	KeyLeft     = bind("←", "go to the sections", "left")
	KeyRight    = bind("→ l", "go to the text", "right", "l")
	KeyFocus    = bind("tab", "sections or text", "tab", "shift+tab")
	KeyPageUp   = bind("pgup b", "page up", "pgup", "b", "ctrl+b")
	KeyPageDown = bind("pgdn space", "page down", "pgdown", " ", "ctrl+f")
	KeyHalfUp   = bind("ctrl+u", "half a page up")
	KeyHalfDown = bind("ctrl+d", "half a page down")
	KeyTop      = bind("g home", "top", "g", "home")
	KeyBottom   = bind("G end", "bottom", "G", "end")

	KeySearch    = bind("/", "search")
	KeyNextHit   = bind("n", "next match")
	KeyLastHit   = bind("N", "previous match")
	KeyFindings  = bind("f", "list the findings")
	KeyCosts     = bind("#", "cost of each line")
	KeyCostliest = bind("$", "costliest lines and tools")
	KeyEncoding  = bind("E", "switch the encoding")
	KeyCache     = bind("x", "mark the cacheable prefix")
	KeyTurn      = bind("T", "the turn against the window")
	KeyAnswer    = bind("a", "try a model's answer")

	KeyPin         = bind("p", "pin this variant")
	KeyCompare     = bind("d", "compare with the pin")
	KeyCompareHead = bind("D", "compare with git HEAD")

	KeyEdit        = bind("e", "edit at the source line")
	KeyRun         = bind("u", "run the command again")
	KeyFailure     = bind("o", "why the command failed")
	KeyCopySection = bind("y", "copy the section")
	KeyCopyPrompt  = bind("Y", "copy the prompt")
	KeyCommand     = bind("!", "show the render command")
	KeyHelp        = bind("?", "help")
	KeyQuit        = bind("q", "quit")

	KeyVimLeft   = bind("h", "left, in the matrix")
	KeyAccept    = bind("enter", "choose")
	KeyBack      = bind("esc", "back")
	KeyNextField = bind("tab", "next field")
	KeyLastField = bind("shift+tab", "previous field")
	KeyReset     = bind("ctrl+r", "reset the field")
	KeyHeartbeat = bind("ctrl+t", "answer to a heartbeat")
	KeySuspend   = bind("ctrl+z", "suspend")
	KeyAbort     = bind("ctrl+c", "quit from anywhere")
)

// As gives a binding the words that fit one footer.
func As(binding key.Binding, meaning string) key.Binding {
	label, _, _ := strings.Cut(binding.Help().Key, " ")
	binding.SetHelp(label, meaning)
	return binding
}

// Arrows words the up and down keys for a footer.
func Arrows(meaning string) key.Binding { return bind("↑↓", meaning) }

// RequestKeys words the keys that step through the requests for a footer.
func RequestKeys() key.Binding { return bind("[ ]", "request") }

// letteredToggles are the toggles whose key is their first letter.
var letteredToggles = []string{"channel", "hints", "senders", "reactions", "values"}

// toggleKeys returns the key of each toggle; some may have none.
func toggleKeys(toggles []builder.Toggle) []string {
	keys, number := make([]string, len(toggles)), 0
	for i, toggle := range toggles {
		switch {
		case toggle.PicksRequest():
			keys[i] = "]"
		case slices.Contains(letteredToggles, toggle.Name):
			keys[i] = toggle.Name[:1]
		case number < 9:
			number++
			keys[i] = strconv.Itoa(number)
		}
	}
	return keys
}

// steps is how far a key moves through rows, of which a page has some.
func steps(msg tea.KeyMsg, page int) int {
	const toTheEnd = 1 << 30
	page = max(1, page)
	for _, move := range []struct {
		binding key.Binding
		by      int
	}{
		{KeyUp, -1}, {KeyDown, 1}, {KeyPageUp, -page}, {KeyPageDown, page},
		{KeyHalfUp, -(page + 1) / 2}, {KeyHalfDown, (page + 1) / 2}, {KeyTop, -toTheEnd}, {KeyBottom, toTheEnd},
	} {
		if key.Matches(msg, move.binding) {
			return move.by
		}
	}
	return 0
}
