package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// Update explores a builder again, and adds what is new to the pack in dir. It raises no
// budget, adds no waiver, and leaves the rest of the manifest as it was typed. If the manifest
// is saved meanwhile, it fails and writes nothing.
func Update(ctx context.Context, dir string, p *project.Project, options lint.Options) (*Report, error) {
	if gap, err := p.Unguarded(); err != nil {
		return nil, err
	} else if gap != "" && p.HasBuilder() {
		return nil, errors.New("--update makes up values, and " + gap)
	}
	pack, err := builder.Load(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(pack.Dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := readUserFile(filepath.Join(pack.Dir, builder.ManifestName))
	if err != nil {
		return nil, err
	}
	d := &draft{project: p, options: options, dir: dir, explores: true, document: documentOf(file.File)}
	d.load = func(manifest string) (*builder.Pack, error) {
		return builder.LoadFS(withManifest{root.FS(), manifest}, pack.Name)
	}
	known, err := d.surveyOld(ctx)
	if err != nil {
		return nil, err
	}
	cases := len(d.source.Pack.Cases)
	if p.HasBuilder() {
		if err := d.exploreAgain(ctx, known); err != nil {
			return nil, err
		}
	}
	if err := d.reload(ctx); err != nil {
		return nil, err
	}
	if err := d.coverTools(ctx); err != nil {
		return nil, err
	}
	if err := d.lint(ctx); err != nil {
		return nil, err
	}
	if more := len(d.source.Pack.Cases) - cases; more > 0 {
		d.Changes = append(d.Changes, "added "+text.Plural(more, "case"))
	}
	if d.removeOwnStaleWaivers() {
		err = d.lint(ctx)
	}
	if err := errors.Join(err, p.Finish(), ctx.Err()); err != nil || d.Changes == nil {
		return &d.Report, err
	}
	return &d.Report, file.save(d.String())
}

func (d *draft) exploreAgain(ctx context.Context, known map[string]bool) (err error) {
	if d.Explored, err = d.project.Explore(ctx, &d.source, known, d.options.Progress); err != nil {
		return err
	}
	d.Refused = d.Explored.Refused
	for _, added := range d.addFound(d.Explored) {
		d.Changes = append(d.Changes, "added the "+added)
	}
	if d.Changes != nil {
		d.limitRuns()
	}
	d.project.Release(d.source) // a worker is told the names of the params as it starts
	d.source = builder.Source{}
	return nil
}

// surveyOld returns the places of the passages that the pack reaches, or that its owner has waived.
func (d *draft) surveyOld(ctx context.Context) (known map[string]bool, err error) {
	var s *sweep.Sweep
	var peaks []*sweep.Peak
	if err := d.check(ctx, func() error {
		s, peaks = sweep.New(d.source, d.options.Counter), nil
		s.Progress = d.options.Progress
		for _, budget := range d.source.Pack.Budgets {
			peaks = append(peaks, s.Track(budget))
		}
		return s.Run(ctx)
	}); err != nil {
		return nil, err
	}
	for _, peak := range peaks {
		d.Before = append(d.Before, lint.ResultOf(peak))
	}
	known = map[string]bool{}
	if s.Reach == nil {
		return known, nil
	}
	for _, passage := range s.Reach.Passages {
		known[passage.At.String()] = passage.Reached
	}
	for _, gap := range s.Reach.Gaps {
		isWaived := slices.ContainsFunc(d.source.Pack.Waivers, func(w builder.Waiver) bool {
			return w.Rule == "unreached" && w.Reason != notFound && w.Match != "" && strings.Contains(gap.Text.Text, w.Match)
		})
		for _, passage := range gap.Passages {
			known[passage.At.String()] = isWaived
		}
	}
	return known, nil
}

// removeOwnStaleWaivers removes those that init wrote, for text that is now reached or gone.
func (d *draft) removeOwnStaleWaivers() (removed bool) {
	for i, waiver := range slices.Backward(d.source.Pack.Waivers) {
		isStale := slices.ContainsFunc(d.Lint.Findings, func(f lint.Finding) bool { return f.Rule == "stale-waiver" && f.Line == waiver.At.Line() })
		if isStale && waiver.Reason == notFound && d.removeItem("waivers", i) {
			removed, d.Changes = true, append(d.Changes, `removed the waiver of "`+waiver.Match+`"`)
		}
	}
	return removed
}

// withManifest is a pack's folder with another manifest.
type withManifest struct {
	fs.FS
	manifest string
}

func (w withManifest) Open(name string) (fs.File, error) {
	if name == builder.ManifestName {
		return fstest.MapFS{name: {Data: []byte(w.manifest)}}.Open(name)
	}
	return w.FS.Open(name)
}
