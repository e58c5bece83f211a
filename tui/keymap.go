package tui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/panes"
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
func asking(binding key.Binding, ask func(panes.Scene) tea.Msg) action {
	return on(binding, func(m *model) tea.Cmd { return m.answer(ask(m.Scene)) })
}

func (m *model) toggleKey(msg tea.KeyMsg) tea.Cmd { return m.answer(m.CycleToggle(msg)) }

func (m *model) matchKey(msg tea.KeyMsg) tea.Cmd { return m.answer(m.NextMatch(msg)) }

func (m *model) moveKey(msg tea.KeyMsg) tea.Cmd {
	m.Move(msg)
	return nil
}

// handledBy lists keys that share a handler, or with none, keys that panes handle.
func handledBy(do func(*model, tea.KeyMsg) tea.Cmd, bindings ...key.Binding) []action {
	actions := make([]action, len(bindings))
	for i, binding := range bindings {
		actions[i] = action{binding, do}
	}
	return actions
}

// keysWithoutPrompt work while there is nothing to show.
var keysWithoutPrompt = []key.Binding{
	panes.KeyNextOption, panes.KeyLastOption, panes.KeyNumbered, panes.KeyPicker, panes.KeyWorst,
	panes.KeyEdit, panes.KeyRun, panes.KeyFailure, panes.KeyHelp, panes.KeyQuit,
}

func keyGroups() []keyGroup {
	return []keyGroup{
		{"Change", append(handledBy((*model).toggleKey, panes.KeyNextOption, panes.KeyLastOption, panes.KeyNumbered, panes.KeyRequest),
			asking(panes.KeyPicker, panes.Scene.OpenPicker), on(panes.KeyWorst, (*model).jumpToWorst),
			asking(panes.KeyValues, panes.Scene.OpenValues), asking(panes.KeyMatrix, panes.Scene.OpenMatrix))},
		{"Inspect", []action{
			on(panes.KeySearch, (*model).openSearch), {panes.KeyNextHit, (*model).matchKey}, {panes.KeyLastHit, (*model).matchKey},
			asking(panes.KeyFindings, panes.Scene.OpenFindings), on(panes.KeyCosts, (*model).toggleCosts), asking(panes.KeyCostliest, panes.Scene.OpenCosts),
			on(panes.KeyEncoding, (*model).switchEncoding), on(panes.KeyCache, (*model).toggleCache),
			on(panes.KeyTurn, (*model).openTurn), asking(panes.KeyAnswer, panes.Scene.OpenAnswer),
		}},
		{"Compare", []action{on(panes.KeyPin, (*model).pin), asking(panes.KeyCompare, panes.Scene.CompareWithPin), on(panes.KeyCompareHead, (*model).compareWithHead)}},
		{"Act", []action{
			on(panes.KeyEdit, (*model).edit), on(panes.KeyCopySection, (*model).copySection), asking(panes.KeyCopyPrompt, panes.Scene.CopyPrompt),
			on(panes.KeyRun, (*model).runCommand), on(panes.KeyFailure, (*model).openFailure),
			on(panes.KeyCommand, (*model).openCommand), on(panes.KeyHelp, (*model).openHelp), on(panes.KeyQuit, (*model).quit),
		}},
		{"Move", handledBy((*model).moveKey, panes.KeyUp, panes.KeyDown, panes.KeyLeft, panes.KeyRight, panes.KeyFocus, panes.KeyPageUp, panes.KeyPageDown, panes.KeyHalfUp, panes.KeyHalfDown, panes.KeyTop, panes.KeyBottom)},
		{"In views and fields", handledBy(nil, panes.KeyAccept, panes.KeyBack, panes.KeyVimLeft, panes.KeyNextField, panes.KeyLastField, panes.KeyReset, panes.KeyHeartbeat, panes.KeySuspend, panes.KeyAbort)},
	}
}

func (m *model) openHelp() tea.Cmd {
	var help []panes.KeyGroup
	for _, group := range keyGroups() {
		listed := panes.KeyGroup{Title: group.title}
		for _, action := range group.actions {
			listed.Keys = append(listed.Keys, action.Binding)
		}
		help = append(help, listed)
	}
	return m.open(panes.NewHelp(m.Theme, help))
}
