package tui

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
	keyNextOption = bind("c h s r v", "next option of a toggle", "c", "h", "s", "r", "v")
	keyLastOption = bind("C H S R V", "previous option", "C", "H", "S", "R", "V")
	keyNumbered   = bind("1-9", "the pack's other toggles", strings.Split("123456789", "")...)
	keyPicker     = bind("t", "pick from all toggles")
	keyWorst      = bind("w", "jump to the worst case")
	keyValues     = bind("i", "try your own values")
	keyMatrix     = bind("m", "matrix of budget used")

	keyUp       = bind("↑ k", "up", "up", "k")
	keyDown     = bind("↓ j", "down", "down", "j")
	keyLeft     = bind("←", "go to the sections", "left")
	keyRight    = bind("→ l", "go to the text", "right", "l")
	keyFocus    = bind("tab", "sections or text", "tab", "shift+tab")
	keyPageUp   = bind("pgup b", "page up", "pgup", "b", "ctrl+b")
	keyPageDown = bind("pgdn space", "page down", "pgdown", " ", "ctrl+f")
	keyHalfUp   = bind("ctrl+u", "half a page up")
	keyHalfDown = bind("ctrl+d", "half a page down")
	keyTop      = bind("g home", "top", "g", "home")
	keyBottom   = bind("G end", "bottom", "G", "end")

	keySearch    = bind("/", "search")
	keyNextHit   = bind("n", "next match")
	keyLastHit   = bind("N", "previous match")
	keyFindings  = bind("f", "list the findings")
	keyCosts     = bind("#", "cost of each line")
	keyCostliest = bind("$", "costliest lines and tools")
	keyEncoding  = bind("E", "switch the encoding")
	keyCache     = bind("x", "mark the cacheable prefix")
	keyTurn      = bind("T", "the turn against the window")
	keyAnswer    = bind("a", "try a model's answer")

	keyPin         = bind("p", "pin this variant")
	keyCompare     = bind("d", "compare with the pin")
	keyCompareHead = bind("D", "compare with git HEAD")

	keyEdit        = bind("e", "edit at the source line")
	keyCopySection = bind("y", "copy the section")
	keyCopyPrompt  = bind("Y", "copy the prompt")
	keyCommand     = bind("!", "show the render command")
	keyHelp        = bind("?", "help")
	keyQuit        = bind("q", "quit")

	keyVimLeft   = bind("h", "left, in the matrix")
	keyAccept    = bind("enter", "choose")
	keyBack      = bind("esc", "back")
	keyNextField = bind("tab", "next field")
	keyLastField = bind("shift+tab", "previous field")
	keyReset     = bind("ctrl+r", "reset the field")
	keyHeartbeat = bind("ctrl+t", "answer to a heartbeat")
	keySuspend   = bind("ctrl+z", "suspend")
	keyAbort     = bind("ctrl+c", "quit from anywhere")
)

// An action is a key with what it does on the main screen.
type action struct {
	key.Binding
	do func(*model, tea.KeyMsg) tea.Cmd
}

type keyGroup struct {
	title   string
	actions []action
}

func on(binding key.Binding, do func(*model) tea.Cmd) action {
	return action{binding, func(m *model, _ tea.KeyMsg) tea.Cmd { return do(m) }}
}

// asking is for a key that needs only the scene, and answers as a pane does.
func asking(binding key.Binding, ask func(scene) tea.Msg) action {
	return on(binding, func(m *model) tea.Cmd { return m.answer(ask(m.scene)) })
}

func (m *model) toggleKey(msg tea.KeyMsg) tea.Cmd { return m.answer(m.cycleToggle(msg)) }
func (m *model) matchKey(msg tea.KeyMsg) tea.Cmd  { return m.answer(m.nextMatch(msg)) }
func (m *model) moveKey(msg tea.KeyMsg) tea.Cmd {
	m.move(msg)
	return m.answer(nil)
}

// handledBy lists keys that share a handler, or with none, keys that panes handle.
func handledBy(do func(*model, tea.KeyMsg) tea.Cmd, bindings ...key.Binding) []action {
	actions := make([]action, len(bindings))
	for i, binding := range bindings {
		actions[i] = action{binding, do}
	}
	return actions
}

func keyGroups() []keyGroup {
	return []keyGroup{
		{"Change", append(handledBy((*model).toggleKey, keyNextOption, keyLastOption, keyNumbered),
			asking(keyPicker, scene.openPicker), on(keyWorst, (*model).jumpToWorst),
			asking(keyValues, scene.openValues), asking(keyMatrix, scene.openMatrix))},
		{"Inspect", []action{
			on(keySearch, (*model).openSearch), {keyNextHit, (*model).matchKey}, {keyLastHit, (*model).matchKey},
			asking(keyFindings, scene.openFindings), on(keyCosts, (*model).toggleCosts), asking(keyCostliest, scene.openCosts),
			on(keyEncoding, (*model).switchEncoding), on(keyCache, (*model).toggleCache),
			on(keyTurn, (*model).openTurn), asking(keyAnswer, scene.openAnswer),
		}},
		{"Compare", []action{on(keyPin, (*model).pin), asking(keyCompare, scene.compareWithPin), on(keyCompareHead, (*model).compareWithHead)}},
		{"Act", []action{
			on(keyEdit, (*model).edit), on(keyCopySection, (*model).copySection), asking(keyCopyPrompt, scene.copyPrompt),
			on(keyCommand, (*model).openCommand), asking(keyHelp, scene.openHelp), on(keyQuit, (*model).quit),
		}},
		{"Move", handledBy((*model).moveKey, keyUp, keyDown, keyLeft, keyRight, keyFocus, keyPageUp, keyPageDown, keyHalfUp, keyHalfDown, keyTop, keyBottom)},
		{"In views and fields", handledBy(nil, keyAccept, keyBack, keyVimLeft, keyNextField, keyLastField, keyReset, keyHeartbeat, keySuspend, keyAbort)},
	}
}

// as gives a binding the words that fit one footer.
func as(binding key.Binding, meaning string) key.Binding {
	label, _, _ := strings.Cut(binding.Help().Key, " ")
	binding.SetHelp(label, meaning)
	return binding
}

func arrows(meaning string) key.Binding { return bind("↑↓", meaning) }

// letteredToggles are the toggles whose key is their first letter.
var letteredToggles = []string{"channel", "hints", "senders", "reactions", "values"}

// toggleKeys returns the key of each toggle; some may have none.
func toggleKeys(toggles []builder.Toggle) []string {
	keys, number := make([]string, len(toggles)), 0
	for i, toggle := range toggles {
		if slices.Contains(letteredToggles, toggle.Name) {
			keys[i] = toggle.Name[:1]
		} else if number < 9 {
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
		{keyUp, -1}, {keyDown, 1}, {keyPageUp, -page}, {keyPageDown, page},
		{keyHalfUp, -(page + 1) / 2}, {keyHalfDown, (page + 1) / 2}, {keyTop, -toTheEnd}, {keyBottom, toTheEnd},
	} {
		if key.Matches(msg, move.binding) {
			return move.by
		}
	}
	return 0
}
