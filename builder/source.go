package builder

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/reply"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Source is where prompts come from: the pack's own sections, unless File or
// Program is set. The pack supplies the toggles, budgets and rules either way.
type Source struct {
	Pack *Pack
	// Set pins toggles to options.
	Set Variant
	// Params, if set, are the only values: there are no samples, and only the
	// toggles that are named apply.
	Params *Params
	// File is a prompt that something else produced.
	File *text.File
	// Program is the user's own builder.
	Program Program
}

// A Program builds a prompt from params, given as JSON.
type Program interface {
	Run(ctx context.Context, params []byte) (*text.File, error)
}

// Start returns the first variant: the pinned options, and defaults for the rest.
func (s Source) Start() Variant { return s.fill(nil) }

func (s Source) fill(v Variant) Variant {
	full := Variant{}
	if s.File != nil {
		return full
	}
	maps.Copy(full, s.Set)
	maps.Copy(full, v)
	if s.Params == nil {
		return s.Pack.completed(full)
	}
	return full
}

// Prompt returns the prompt of a variant. Toggles that v leaves out are as in Start.
func (s Source) Prompt(ctx context.Context, v Variant) (*Prompt, error) {
	if s.File != nil {
		return s.Pack.split(s.File)
	}
	v = s.fill(v)
	params, err := s.Values(v)
	if err != nil {
		return nil, err
	}
	if s.Program == nil {
		return s.assemble(v)
	}
	prompt, err := s.run(ctx, v, params)
	if err != nil && len(v) > 0 {
		return nil, fmt.Errorf("%w\nvariant: %s", err, s.Pack.Describe(v))
	}
	return prompt, err
}

// Values returns the params of a variant as a Program gets them: checked, but
// raw and uncleaned.
func (s Source) Values(v Variant) (*Params, error) {
	v = s.fill(v)
	for toggle, option := range v {
		if _, chosen, err := s.Pack.Option(toggle, option); err != nil {
			return nil, err
		} else if t := s.Pack.Toggle(toggle); t.Name != toggle || chosen != option {
			return nil, fmt.Errorf("write %s=%s as %s=%s, which Pack.Option returns", toggle, option, t.Name, chosen)
		}
	}
	all := value.Value{Kind: value.Object}
	for i := range s.Pack.Params {
		param := &s.Pack.Params[i]
		resolved, err := s.resolve(param, v)
		if err != nil {
			return nil, err
		}
		if resolved.Kind != value.Null {
			all.Fields = append(all.Fields, value.Field{Key: param.Name, Value: resolved})
		}
	}
	// Two toggles make the guidance, and a merge patch cannot copy a value.
	const guidance, channel = "reactionGuidance", "channel"
	if given := all.Get(guidance); given.Kind == value.Object && strings.TrimSpace(given.Get(channel).Text) == "" {
		all = all.With(guidance, given.With(channel, all.Get("channelName")))
	}
	return &Params{all}, nil
}

// resolve layers a param: its sample or given value, the toggles from top to
// bottom, a fixed value, its default, and last its growth to full size.
func (s Source) resolve(param *Param, v Variant) (value.Value, error) {
	base, missingAt := s.Pack.samples, param.At
	if s.Params != nil {
		base, missingAt = s.Params.values, s.Params.values.At
	}
	resolved, grow := base.Get(param.Name), false
	for _, i := range param.Toggles {
		toggle := &s.Pack.Toggles[i]
		if toggle.Automatic() {
			grow = v[toggle.Name] == longestOption
		} else if patch, ok := toggle.patches[v[toggle.Name]].Lookup(param.Name); ok {
			resolved = resolved.Patch(patch.Value)
		}
	}
	if fixed, ok := s.Pack.fixed.Lookup(param.Name); ok {
		resolved = fixed.Value
	}
	if param.fallback.Kind != value.Null && isBlank(resolved) {
		resolved = param.fallback
	}
	if missing := param.firstMissing(resolved, param.Name); missing != "" {
		return resolved, s.missing(missing, missingAt, v)
	}
	if grow {
		resolved = param.grow(resolved, s.Pack.wideFiller)
	}
	return resolved, nil
}

func (s Source) missing(name string, at text.Place, v Variant) error {
	if s.Params != nil {
		return at.Errorf("%s is required", name)
	}
	return at.Errorf("%s is required, but no sample or toggle gives it a value (variant: %s)", name, s.Pack.Describe(v))
}

// ReplyOptions returns how the host reads an answer in a variant: the pack's reply
// settings, with the params channelName and silentToken where it has them.
func (s Source) ReplyOptions(v Variant) (reply.Options, error) {
	options := s.Pack.Reply
	params, err := s.Values(v)
	if err != nil {
		return options, err
	}
	options.Channel = strings.TrimSpace(params.values.Get("channelName").Text)
	options.SilentToken = cmp.Or(strings.TrimSpace(params.values.Get("silentToken").Text), options.SilentToken)
	return options, nil
}
