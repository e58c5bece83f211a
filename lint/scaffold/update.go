package scaffold

import (
	"cmp"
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

// Update explores a builder again, has the pack in dir follow its params, and rewrites the unseen list.
// It raises no budget, adds no waiver, and leaves the rest of the manifest as it was typed. If the manifest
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
	load := func(manifest string) (*builder.Pack, error) {
		return builder.LoadFS(withManifest{root.FS(), manifest}, pack.Name)
	}
	d, err := updated(ctx, func() *draft {
		return &draft{project: p, options: options, explores: true, updates: true, document: documentOf(file.File), load: load}
	})
	if err := errors.Join(err, p.Finish(), ctx.Err()); err != nil {
		return nil, err
	}
	saveUnseen, err := d.planUnseen(pack)
	if err == nil && d.String() != file.Text {
		err = file.save(d.String())
	}
	if err != nil {
		return nil, err
	}
	return &d.Report, saveUnseen()
}

// updated starts again if a param turns out to have been renamed, so that its sample and its options are kept.
func updated(ctx context.Context, start func() *draft) (*draft, error) {
	first, second := start(), start()
	before := first.fields()
	if err := first.update(ctx); err != nil {
		return nil, err
	}
	for _, renamed := range first.renamings(before) {
		second.follow(renamed)
	}
	if second.Changes == nil {
		return first, nil
	}
	first.restart()
	return second, second.update(ctx)
}

func (d *draft) update(ctx context.Context) error {
	cases := len(d.content("cases"))
	d.removeInitsWaivers()
	known, err := d.surveyOld(ctx)
	if _, isThrown := errors.AsType[*builder.ThrownError](err); isThrown && d.project.HasBuilder() {
		known, err = d.fillInAndSurvey(ctx, err)
	}
	if err == nil && d.project.HasBuilder() {
		err = d.exploreAgain(ctx, known)
	}
	if err == nil {
		err = d.reload(ctx)
	}
	if err == nil {
		err = d.coverTools(ctx)
	}
	if more := len(d.content("cases")) - cases; more > 0 {
		d.Changes = append(d.Changes, "added "+text.Plural(more, "case"))
	}
	if err != nil {
		return err
	}
	return d.lint(ctx)
}

// fillInAndSurvey is for a pack on which the builder fails, as it does when it has a new required param.
func (d *draft) fillInAndSurvey(ctx context.Context, failure error) (map[string]bool, error) {
	found, err := d.project.Explore(ctx, &d.source, nil, d.options.Progress)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), failure)
	}
	before := d.String()
	needed := slices.DeleteFunc(found.Params, func(param project.ExploredParam) bool { return param.Sample == "" })
	if d.noteAdded(d.addFound(&project.Explored{Params: needed})); d.String() == before {
		return nil, cmp.Or(d.err, failure)
	}
	d.restart()
	return d.surveyOld(ctx)
}

func (d *draft) exploreAgain(ctx context.Context, known map[string]bool) (err error) {
	if d.Explored, err = d.project.Explore(ctx, &d.source, known, d.options.Progress); err != nil {
		return err
	}
	d.Refused = d.Explored.Refused
	if added := d.addFound(d.Explored); added != nil {
		d.noteAdded(added)
		d.limitRuns()
	}
	d.restart()
	return nil
}

func (d *draft) noteAdded(added []string) {
	for _, what := range added {
		d.Changes = append(d.Changes, "added the "+what)
	}
}

// restart ends the builder's process, since a worker is told the names of the params as it starts.
func (d *draft) restart() {
	d.project.Release(d.source)
	d.source = builder.Source{}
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
			return w.Rule == "unreached" && w.Match != "" && strings.Contains(gap.Text.Text, w.Match)
		})
		for _, passage := range gap.Passages {
			known[passage.At.String()] = isWaived
		}
	}
	return known, d.dropIdleParams(ctx, s.Runs())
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
