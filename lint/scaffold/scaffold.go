// Package scaffold writes a pack that gates the user's own builder as it is today.
package scaffold

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// A Report says what was made.
type Report struct {
	// Origin says where the params came from, and FixedBools which did not become toggles.
	Origin     string
	FixedBools []string
	// Refused words the values that are in no variant, since the guard refused them something.
	Refused []string
	// Unguarded says why no value was made up, on a system that has no guard.
	Unguarded string
	// Secrets names the values of the sample that the pack has made-up ones for.
	Secrets  []string
	Sections int
	Required int
	// Sent counts the requests of a command, and Largest is the largest of them.
	Sent    int
	Largest lint.Measured
	// Lint is what lint says of the new pack.
	Lint *lint.Result

	// Explored is nil unless the builder was called with values that we made up.
	Explored *project.Explored
	Toggles  int
	// Listed are the passages that the unseen list has gained.
	Listed []lint.Unseen
	// Changes says what an update has done, and Before what the budgets were until then.
	Changes []string
	Before  []lint.BudgetResult
}

// Write runs a project's builder, and writes a pack for it into dir. Its params come
// from the project's Params, or else from the built-in pack from. With neither,
// they are those of the default pack if the builder follows most of them.
func Write(ctx context.Context, dir, from string, p *project.Project, options lint.Options) (*Report, error) {
	return (&draft{project: p, options: options, dir: dir}).write(ctx, from)
}

// Explore is Write, but it looks for the builder's variants, and makes a branch that is added later fail the gate.
func Explore(ctx context.Context, dir, from string, p *project.Project, options lint.Options) (*Report, error) {
	return (&draft{project: p, options: options, dir: dir, explores: true}).write(ctx, from)
}

// A draft is a manifest on its way.
type draft struct {
	Report
	*document
	project  *project.Project
	options  lint.Options
	dir      string
	explores bool
	source   builder.Source
	// updates means that the manifest is the user's, and dropped has what the builder no longer takes.
	updates bool
	dropped []field
	// load reads a manifest as the pack's.
	load func(manifest string) (*builder.Pack, error)
}

const opening = "# yaml-language-server: $schema=prompt.schema.json\nversion: 1\n\n"

func (d *draft) write(ctx context.Context, from string) (*Report, error) {
	if err := builder.CanInit(d.dir); err != nil {
		return nil, err
	}
	d.load = func(manifest string) (*builder.Pack, error) {
		return builder.LoadFS(fstest.MapFS{builder.ManifestName: {Data: []byte(manifest)}}, text.Relative(d.dir))
	}
	if err := d.begin(ctx, from); err != nil {
		return nil, err
	}
	if err := d.addGate(ctx); err != nil {
		if d.Explored == nil && d.Origin == noParams {
			err = fmt.Errorf("%w\nif the builder needs params, give a sample of them with --params FILE", err)
		}
		return nil, err
	}
	if err := d.lint(ctx); err != nil {
		return nil, err
	}
	if err := errors.Join(d.project.Finish(), ctx.Err()); err != nil {
		return nil, err
	}
	return &d.Report, builder.InitWith(d.dir, d.String(), d.listUnseen())
}

const noParams = "no params; give a sample of them with --params FILE"

// begin writes the params and the toggles.
func (d *draft) begin(ctx context.Context, from string) (err error) {
	p, head := d.project, ""
	if p.Run != nil {
		d.Origin, d.document = "the requests that the command sends", newDocument(opening)
		return nil
	}
	if p.Params != "" && from != "" {
		return errors.New("--params and --from each give the params; use one of them")
	}
	if d.Unguarded, err = p.Unguarded(); err != nil {
		return err
	}
	mayMakeUp := d.Unguarded == ""
	if usual := builder.Builtins()[0]; mayMakeUp && p.Params+from == "" && follows(ctx, p, usual) {
		from = usual
	}
	switch d.Origin = "the params of " + p.Params; {
	case from != "":
		d.Origin = "the toggles, budgets and forbidden strings of " + from
		head, err = borrow(from)
	case d.explores && mayMakeUp:
		if d.Explored, err = p.Explore(ctx, nil, nil, d.options.Progress); err == nil && p.Params == "" {
			d.Origin = map[bool]string{true: noParams, false: "the params that the builder reads"}[d.Explored.Params == nil]
		}
	case p.Params != "":
		var sampled project.Sampled
		sampled, err = p.ManifestFromSample(ctx)
		head, d.FixedBools, d.Refused = sampled.Manifest, sampled.FixedBools, sampled.Refused
	default:
		d.Origin = noParams
	}
	d.Secrets = p.SecretsInSample()
	p.Params, d.document = "", newDocument(opening+head) // they are samples now
	if err == nil && d.Explored != nil {
		d.Refused = d.Explored.Refused
		d.addFound(d.Explored)
		d.limitRuns()
	}
	return err
}

// limitRuns gives the pack its runs, unless it has them.
func (d *draft) limitRuns() {
	runs := 1000
	if d.project.Exec != "" {
		runs = 250
	}
	d.startWith("runs", strconv.Itoa(runs), "With more variants than this, lint searches them.")
}

// reload keeps the builder's process and its outputs, or the command's requests, once it has them.
func (d *draft) reload(ctx context.Context) error {
	if d.err != nil {
		return d.err
	}
	pack, err := d.load(d.String())
	switch {
	case err != nil:
	case d.source.Pack == nil:
		if d.source, err = d.project.OpenWith(pack); err == nil {
			d.source, err = d.project.Capture(ctx, d.source, nil)
		}
	default:
		d.source.Pack = pack
	}
	return err
}

// check does some work on the pack. Where a mix of explored options throws, it records the error and tries again.
func (d *draft) check(ctx context.Context, work func() error) error {
	const mostErrors = 24
	for {
		if err := d.reload(ctx); err != nil {
			return err
		}
		err := work()
		thrown, isThrown := errors.AsType[*builder.ThrownError](err)
		if isThrown && d.dropUnknownParam(thrown.Message) {
			continue
		}
		if !isThrown || d.Explored == nil || len(d.source.Pack.Throws) >= mostErrors || d.source.Refuses(err) {
			return err
		}
		cause, _, _ := strings.Cut(strings.TrimSpace(thrown.Message), "\n")
		if cause = secrets.Quotable(cause, d.source.Secrets()...); cause == "" && strings.TrimSpace(thrown.Message) != "" {
			return err // an empty entry would excuse every error
		}
		d.start("throws", "Some mixes of options throw these, and lint passes over them.")
		d.put([]string{"throws"}, "- "+strconv.Quote(cause), "")
		d.Changes = append(d.Changes, "recorded that some mixes throw "+strconv.Quote(cause))
	}
}

// lint uses the prompts that were built already.
func (d *draft) lint(ctx context.Context) error {
	options := d.options
	options.ListsAll, options.Progress = d.explores, nil
	return d.check(ctx, func() (err error) {
		d.Lint, err = lint.Run(ctx, options, d.source)
		return err
	})
}
