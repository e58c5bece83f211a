package panes

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// Toggles are the source's, and the choices that the variant names.
func (s Scene) Toggles() []builder.Toggle {
	toggles := s.Source.Toggles()
	for _, choice := range s.Source.Pack.Choices {
		if s.Variant[choice.Name] != "" { // the worst case, a finding or a flag has needed it
			toggles = append(toggles, choice)
		}
	}
	return toggles
}

// SayNoToggles explains why there is nothing to toggle.
func (s Scene) SayNoToggles() tea.Msg {
	switch {
	case s.Source.TakesParams():
		return notice("this pack has no toggles")
	case s.HasRequests():
		return notice("a request is finished text; %s step through the requests", RequestKeys().Help().Key)
	case s.Source.File == nil:
		return notice("no request has arrived yet")
	}
	return notice("a prompt file is finished text, so it has no toggles or values")
}

// HasRequests reports whether the variants are the requests of a command, a batch or a log.
func (s Scene) HasRequests() bool {
	toggles := s.Source.Toggles()
	return len(toggles) == 1 && toggles[0].PicksRequest()
}

func (s Scene) stepRequest(msg tea.KeyMsg) tea.Msg {
	switch {
	case !s.HasRequests():
		return notice("only a command, a batch or a log has requests to step through")
	case !key.Matches(msg, KeyRequest):
		return s.SayNoToggles()
	case len(s.Toggles()[0].Options) == 1:
		return notice("there is only one distinct request")
	case msg.String() == "[":
		return s.stepToggle(0, -1)
	}
	return s.stepToggle(0, 1)
}

// CycleToggle answers the key of a toggle.
func (s Scene) CycleToggle(msg tea.KeyMsg) tea.Msg {
	if len(s.Toggles()) == 0 {
		return s.SayNoToggles()
	}
	if s.HasRequests() || key.Matches(msg, KeyRequest) {
		return s.stepRequest(msg)
	}
	pressed := strings.ToLower(msg.String())
	i := slices.Index(toggleKeys(s.Toggles()), pressed)
	if i < 0 {
		missing := "number " + pressed
		if j := slices.IndexFunc(letteredToggles, func(name string) bool { return name[:1] == pressed }); j >= 0 {
			missing = letteredToggles[j]
		}
		return notice("this pack has no toggle %s; %s lists those that it has", missing, KeyPicker.Help().Key)
	}
	if key.Matches(msg, KeyLastOption) {
		return s.stepToggle(i, -1)
	}
	return s.stepToggle(i, 1)
}

func (s Scene) stepToggle(i, by int) tea.Msg {
	toggle := s.Toggles()[i]
	count, at := len(toggle.Options), slices.Index(toggle.Options, s.Variant[toggle.Name])
	if count == 1 && at == 0 {
		return notice("%s has only one option", toggle.Name)
	}
	if at < 0 && by < 0 { // under --params a toggle starts out not applied
		at = 0
	}
	return VariantMsg(s.Variant.With(toggle.Name, toggle.Options[(at+by+count)%count]))
}

// NewCounter gives slow work a counter of its own, so that it holds up no key.
func NewCounter(encoding string) *tokens.Counter {
	counter, _ := tokens.New(encoding) // the name came from package tokens
	return counter
}

// Fitted returns as much of a variant as another pack has options for.
func Fitted(v builder.Variant, source builder.Source) builder.Variant {
	source.Set = builder.Variant{}
	for name, option := range v {
		if name, option, err := source.Pack.Option(name, option); err == nil {
			source.Set[name] = option
		}
	}
	return source.Start()
}
