package review

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/lanes"
)

// borrow has a builder run those of the other side's variants that its own pack lacks, so
// that a new option shows only the text that is really new. One that it fails on is left out.
func (v *version) borrow(ctx context.Context, from *version) {
	if v.source.Program == nil || from.source.Program == nil {
		return
	}
	foreign := slices.DeleteFunc(from.variants(), func(variant builder.Variant) bool {
		_, known := v.fit(variant, from)
		return known || !v.takesParamsOf(variant, from)
	})
	guest, pack := from.source, *from.source.Pack
	pack.Tools = v.source.Pack.Tools
	guest.Pack, guest.Program, guest.Files = &pack, v.source.Program, v.source.Files
	prompts := make([]*builder.Prompt, len(foreign))
	lanes.Each(len(foreign), func(i int) {
		if prompt, err := guest.Prompt(ctx, foreign[i]); err == nil {
			prompts[i] = prompt
		}
	})
	v.borrowed = map[string]builder.Variant{}
	for i, variant := range foreign {
		if prompts[i] != nil {
			v.borrowed[from.keyOf(variant)] = variant
			v.sweep.Adopt(variant, prompts[i])
		}
	}
}

// takesParamsOf is false for a param that this side lacks: a builder may pass over it, and so seem to have lost text.
func (v *version) takesParamsOf(variant builder.Variant, from *version) bool {
	params, err := from.source.Values(variant)
	if err != nil {
		return false
	}
	var given map[string]json.RawMessage
	encoded, _ := params.MarshalJSON() // values always encode
	_ = json.Unmarshal(encoded, &given)
	for name := range given {
		if v.source.Pack.Param(name) == nil {
			return false
		}
	}
	return true
}

// keyOf is the same for a variant whether or not it names the options that it starts from.
func (v *version) keyOf(variant builder.Variant) string {
	full := v.source.Start()
	maps.Copy(full, variant)
	key := builder.Condition{}
	for name, option := range full {
		if toggle := v.source.Pack.Toggle(name); toggle == nil || toggle.Options[0] != option {
			key[name] = []string{option}
		}
	}
	return key.String()
}
