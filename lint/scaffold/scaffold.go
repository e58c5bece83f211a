// Package scaffold writes a pack that gates the user's own builder as it is today.
package scaffold

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A Report says what Write has made.
type Report struct {
	// Origin says where the params came from, and FixedBools which did not become toggles.
	Origin     string
	FixedBools []string
	Sections   int
	Required   int
	// Lint is what lint says of the new pack.
	Lint *lint.Result
}

// Write runs a project's builder, and writes a pack for it into dir. Its params come
// from the project's Params, or else from the built-in pack from. With neither,
// they are those of the default pack if the builder has a use for them.
func Write(ctx context.Context, dir, from string, p *project.Project, options lint.Options) (*Report, error) {
	if err := builder.CanInit(dir); err != nil {
		return nil, err
	}
	d := draft{project: p, options: options, dir: dir}
	var err error
	switch {
	case p.Params != "" && from != "":
		return nil, errors.New("--params and --from each give the params; use one of them")
	case p.Params != "":
		d.Origin = "the params of " + p.Params
		if d.head, d.FixedBools, err = p.ManifestFromSample(); err == nil {
			p.Params = "" // they are samples now
			err = d.survey(ctx)
		}
	case from != "":
		err = d.surveyFrom(ctx, from)
	default:
		err = d.surveyFrom(ctx, builder.Builtins()[0])
		if ctx.Err() == nil && (err != nil || !d.varies) {
			d.head, d.Origin = "", "no params; give a sample of them with --params FILE"
			if err = d.survey(ctx); err != nil {
				err = fmt.Errorf("%w\nif the builder needs params, give a sample of them with --params FILE", err)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return &d.Report, d.finish(ctx)
}

// A draft is a manifest on its way.
type draft struct {
	Report
	project *project.Project
	options lint.Options
	dir     string
	// head is the params and toggles, and ends inside the list of budgets if it has one.
	head     string
	source   builder.Source
	sections []section
	largest  builder.Size
	varies   bool
}

type section struct {
	id, title string
	required  bool
}

const opening = "# yaml-language-server: $schema=prompt.schema.json\nversion: 1\n\n"

func (d *draft) load(manifest string) (*builder.Pack, error) {
	return builder.LoadFS(fstest.MapFS{builder.ManifestName: {Data: []byte(manifest)}}, text.Relative(d.dir))
}

func (d *draft) surveyFrom(ctx context.Context, name string) (err error) {
	d.Origin = "the toggles, budgets and forbidden strings of " + name
	if d.head, err = borrow(name); err != nil {
		return err
	}
	return d.survey(ctx)
}

// survey runs every variant, and notes the headings and the largest size.
func (d *draft) survey(ctx context.Context) error {
	pack, err := d.load(opening + d.head)
	if err != nil {
		return err
	}
	if d.source, err = d.project.OpenWith(pack); err != nil {
		return err
	}
	s := sweep.New(d.source, d.options.Counter)
	s.Progress = d.options.Progress
	chars, tokens := s.Track(builder.Budget{Unit: builder.Chars}), s.Track(builder.Budget{Unit: builder.Tokens})
	if err := s.Run(ctx); err != nil {
		return err
	}
	runs := s.Runs()
	d.sections, d.largest, d.varies = nil, builder.Size{Chars: chars.Worst, Tokens: tokens.Worst}, false
	variantsWith := map[string]int{}
	for _, run := range runs {
		d.varies = d.varies || run.Prompt.Text != runs[0].Prompt.Text
		seen, next := map[string]bool{}, 0
		for _, s := range run.Prompt.Sections {
			key := strings.ToLower(strings.Trim(s.Title, "# \t"))
			if key == "" || seen[key] || lint.Mask(s.Title) != s.Title {
				continue
			}
			seen[key] = true
			variantsWith[key]++
			if variantsWith[key] == 1 {
				d.sections = slices.Insert(d.sections, next, section{id: d.freeID(s.ID), title: s.Title})
			}
			next = slices.IndexFunc(d.sections, func(known section) bool { return strings.EqualFold(strings.Trim(known.title, "# \t"), key) }) + 1
			if next > 0 {
				d.sections[next-1].required = variantsWith[key] == len(runs)
			}
		}
	}
	return nil
}

func (d *draft) freeID(base string) string {
	id := base
	for n := 2; slices.ContainsFunc(d.sections, func(s section) bool { return s.id == id }); n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	return id
}

// aLittleAbove leaves about 5% of room, and rounds up to a plain number.
func aLittleAbove(size int) int {
	step := 1
	for step*100 <= size {
		step *= 10
	}
	return (size+size/20)/step*step + step
}

func (d *draft) manifest() string {
	var out strings.Builder
	out.WriteString(opening + d.head)
	if len(d.source.Pack.Budgets) == 0 {
		out.WriteString("\nbudgets:\n")
	}
	fmt.Fprintf(&out, "  # The largest variant had %s chars and %s tokens when this pack was made.\n  - {id: prompt, under: {chars: %d, tokens: %d}}\n",
		text.Number(d.largest.Chars), text.Number(d.largest.Tokens), aLittleAbove(d.largest.Chars), aLittleAbove(d.largest.Tokens))
	if len(d.sections) > 0 {
		out.WriteString("\n# Your builder's headings. Those that every variant has are required.\nsections:\n")
	}
	for _, s := range d.sections {
		required := ""
		if s.required {
			required = ", required: true"
			d.Required++
		}
		fmt.Fprintf(&out, "  - {id: %s, heading: %s%s}\n", project.YAMLString(s.id), project.YAMLString(s.title), required)
	}
	d.Sections = len(d.sections)
	return out.String()
}

// finish lints the new pack with the prompts that were built already, and writes it.
func (d *draft) finish(ctx context.Context) (err error) {
	manifest := d.manifest()
	if d.source.Pack, err = d.load(manifest); err != nil {
		return err
	}
	d.options.Progress = nil
	if d.Lint, err = lint.Run(ctx, d.options, d.source); err != nil {
		return err
	}
	if waivers := waiversFor(d.Lint); waivers != "" {
		manifest += waivers
		if d.source.Pack, err = d.load(manifest); err != nil {
			return err
		}
		if d.Lint, err = lint.Run(ctx, d.options, d.source); err != nil {
			return err
		}
	}
	if err := d.project.Finish(); err != nil {
		return err
	}
	return builder.InitWith(d.dir, manifest)
}

func waiversFor(result *lint.Result) (waivers string) {
	for _, f := range result.Findings {
		if f.Waiver != "" {
			waivers += "  - " + strings.Replace(f.Waiver, "reason: WHY}", "reason: no params were found that reach it}", 1) + "\n"
		}
	}
	if waivers == "" {
		return ""
	}
	return "\n# Text that no variant shows. Reach it with a toggle, and remove its waiver.\nwaivers:\n" + waivers
}
