package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint"
)

// A Baseline is what a change is held against.
type Baseline struct {
	// Name is what the reader calls it.
	Name string
	// Sources has a counterpart for each of today's, and then those that were deleted. One that it lacks has no pack.
	Sources []builder.Source
	// Pack and Options are its gate. It may have one though it has no prompt.
	Pack    *builder.Pack
	Options lint.Options
	// Fault says why its sources could not be opened.
	Fault error
	// Unread names a file of its gate that could not be read.
	Unread string
}

// A baseError is a failure of the base's own prompts.
type baseError struct {
	base  string
	cause error
}

func (e *baseError) Error() string { return "in the base " + e.base + ": " + e.cause.Error() }
func (e *baseError) Unwrap() error { return e.cause }

// CompareWith reviews the change from a baseline to today's sources, and to their gate.
// If the baseline cannot run, all of the text is new, and a note says why.
func CompareWith(ctx context.Context, base Baseline, after []builder.Source, options lint.Options) (d *Diff, err error) {
	if len(after) == 0 || len(base.Sources) < len(after) || base.Options.Counter == nil {
		return nil, errors.New("a baseline needs a token counter, and a counterpart for each source")
	}
	before, today := limited(base.Sources, base.Options), limited(after, options)
	measuring := lint.Options{Counter: options.Counter, Progress: options.Progress}
	var secrets []string
	for _, source := range []builder.Source{after[0], base.Sources[0], {Pack: base.Pack}} {
		if source.Pack != nil {
			secrets = append(secrets, source.Secrets()...)
		}
	}
	if base.Fault == nil {
		deleted := make([]builder.Source, len(before)-len(after))
		d, err = compareSources(ctx, before, slices.Concat(today, deleted), base.Name, measuring)
		if broken, ok := errors.AsType[*baseError](err); ok && ctx.Err() == nil {
			base.Fault = broken.cause
		}
	}
	if base.Fault != nil {
		if d, err = compareSources(ctx, make([]builder.Source, len(after)), today, base.Name, measuring); err == nil {
			note := "the base " + base.Name + " could not run, so there is no comparison and all text is shown as new: "
			why := strings.Join(strings.Fields(base.Fault.Error()), " ")
			d.Notes = slices.Insert(d.Notes, 0, note+lint.Mask(why, secrets...))
			d.NewPack, d.BaseFailed = false, true
		}
	}
	if err == nil && base.Unread != "" {
		message := "The base's " + base.Unread + " cannot be read, so any part of the gate may have been loosened."
		d.Loosened = append(d.Loosened, Loosening{Kind: "unknown", ID: base.Unread, Message: message})
	}
	if err != nil || base.Pack == nil {
		return d, err
	}
	a := audit{old: gateOf(base.Pack, base.Options), now: gateOf(after[0].Pack, options)}
	a.reach, a.secrets = d.today.reach(), secrets
	if prompt, err := d.today.sweep.Prompt(ctx, d.today.source.Start()); err == nil {
		a.sample = countedText(prompt)
	}
	d.Loosened = append(d.Loosened, a.run()...)
	return d, nil
}

// CompareAll is Compare for several prompt files, each with its counterpart at the
// same index. After the first, a source with no pack stands for a file that was deleted.
func CompareAll(ctx context.Context, before, after []builder.Source, base string, options lint.Options) (*Diff, error) {
	if len(before) != len(after) {
		return nil, errors.New("a comparison needs a counterpart for each source")
	}
	baseline := Baseline{Name: base, Sources: before, Options: options}
	for _, source := range before {
		baseline.Pack = cmp.Or(baseline.Pack, source.Pack)
	}
	return CompareWith(ctx, baseline, after, options)
}

func limited(sources []builder.Source, options lint.Options) (all []builder.Source) {
	for _, source := range sources {
		all = append(all, options.Limited(source))
	}
	return all
}
