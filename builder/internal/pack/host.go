package pack

import (
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// This file is the one place where loading and rendering call on the chat host.

var hostKeys = slices.Sorted(maps.Keys(host.Keys()))

// WithInputs returns a copy of the pack with each input that is not nil in place
// of its sample.
func (p *Pack) WithInputs(in host.Inputs) *Pack {
	next := *p
	next.Inputs = host.Replace(p.Inputs, in)
	in.FlagsInUserTurn = p.Inputs.FlagsInUserTurn
	for _, field := range host.Values(in) {
		if p.Param(field.Key) != nil {
			next = *next.withFixed(field.Key, field.Value)
		}
	}
	return &next
}

// hostSettings lets the host read its keys of the manifest, and declare its params.
func (l *loader) hostSettings(root value.Value) {
	p := l.pack
	p.Settings = host.ReadSettings(root, host.Manifest{
		Reader: &l.Reader, FS: l.fsys, Dir: p.Name, Samples: p.samples, Inside: l.inside, File: l.file, Declare: l.declareLoaded,
	})
	p.samples.Fields = append(p.samples.Fields, host.Values(p.Inputs)...)
}

func (l *loader) declareLoaded(name string, key value.Field, itemFields ...string) {
	if own := l.pack.Param(name); own != nil {
		l.Fail(own.At, "the key %s declares the param %s; give this one another name", key.Key, name)
	}
	param := Param{Name: name, At: key.KeyAt, Loaded: true, kind: value.String, verbatim: true}
	for _, field := range itemFields {
		param.kind, param.fields = value.List, append(param.fields, Param{Name: field, kind: value.String, verbatim: true})
	}
	l.declare(param)
}

func completedByHost(params value.Value) *Params {
	return &Params{values: host.Complete(params).Indexed()}
}

func (p *Pack) hostToggle() *Toggle { return p.Toggle(host.ChannelToggle) }
