package sweep

import (
	"maps"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// Toolboxes know which tools each variant has: as definitions, or as names in a param.
type Toolboxes struct {
	// Optional names the tools that some variant has and some variant of the sweep lacks.
	Optional []string
	// Known has the tools of any variant.
	Known map[string]bool
	// Partial means that too many toggles bear on the tools to try them all.
	Partial bool

	space *space
	// boxes has an entry for each run if byRun, and else for each setting of what bears on the tools.
	boxes []toolbox
	byRun bool
}

type toolbox struct {
	setting setting
	has     map[string]bool
}

// Toolboxes works out the tools of every variant, after Run.
func (s *Sweep) Toolboxes() (*Toolboxes, error) {
	t := &Toolboxes{space: s.space}
	if !s.HasTools() && len(s.source.Pack.Tools) == 0 && !slices.ContainsFunc(s.source.Pack.Params, func(p builder.Param) bool { return p.NamesTools }) {
		return t, nil
	}
	// A flag that pins a toggle does not hide the tools of its other options.
	unpinned := s.source
	unpinned.Set = nil
	everywhere, err := t.declared(unpinned, newSpace(unpinned))
	if err != nil {
		return nil, err
	}
	t.boxes = everywhere
	if t.byRun = s.survey.outputs() != nil; t.byRun {
		t.boxes, err = s.toolboxesOfRuns()
	} else if len(s.source.Set) > 0 {
		t.boxes, err = t.declared(s.source, s.space)
	}
	known := map[string]bool{}
	for _, box := range slices.Concat(everywhere, t.boxes) {
		maps.Copy(known, box.has)
	}
	t.Known = known
	t.Optional = slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(name string) bool {
		return !slices.ContainsFunc(t.boxes, func(box toolbox) bool { return !box.has[name] })
	})
	return t, err
}

// Lacking returns a variant that has the piece but not the tool, if there is one.
func (t *Toolboxes) Lacking(p *Piece, tool string) (builder.Variant, bool) {
	if t.byRun {
		for _, run := range p.runs {
			if !t.boxes[run].has[tool] {
				return t.space.variant(t.boxes[run].setting), true
			}
		}
		return nil, false
	}
	for _, box := range t.boxes {
		for i := 0; i < len(p.settings) && !box.has[tool]; i++ {
			if both, ok := merged(p.settings[i], box.setting); ok {
				return t.space.variant(both), true
			}
		}
	}
	return nil, false
}

func (t *Toolboxes) declared(source builder.Source, in *space) (boxes []toolbox, err error) {
	dimensions := in.toolDimensions(source.Pack)
	for _, param := range source.Pack.Params {
		if param.NamesTools {
			dimensions = append(dimensions, param.Toggles...)
		}
	}
	for set := range in.settings(distinct(dimensions)) {
		if len(boxes) == togglesUpTo {
			t.Partial = true
			break
		}
		has, err := declaredTools(source, in.variant(set))
		if err != nil {
			return nil, err
		}
		boxes = append(boxes, toolbox{slices.Clone(set), has})
	}
	return boxes, nil
}

func (s *Sweep) toolboxesOfRuns() (boxes []toolbox, err error) {
	for _, run := range s.survey.outputs() {
		has, err := declaredTools(s.source, s.space.variant(run.first))
		if err != nil {
			return nil, err
		}
		for _, tool := range run.prompt.Tools {
			has[tool.Name] = true
		}
		boxes = append(boxes, toolbox{run.first, has})
	}
	return boxes, nil
}

// declaredTools returns the tools that the pack gives a variant.
func declaredTools(source builder.Source, v builder.Variant) (map[string]bool, error) {
	if source.Pack.Grows() { // filler would stand in for the names
		values := source.Pack.Toggles[len(source.Pack.Toggles)-1]
		v = v.With(values.Name, values.Options[0])
	}
	has := map[string]bool{}
	for _, set := range source.Pack.Tools {
		if set.When.Holds(v) {
			for _, tool := range set.Tools {
				has[tool.Name] = true
			}
		}
	}
	for _, param := range source.Pack.Params {
		if !param.NamesTools {
			continue
		}
		values, err := source.Values(v)
		if err != nil {
			return nil, err
		}
		for _, name := range values.Lines(param.Name) {
			has[name] = true
		}
	}
	return has, nil
}

// Requests returns each run, or for a pack a prompt of just the tools for each setting that decides them.
func (s *Sweep) Requests() (requests []Run, complete bool) {
	if s.survey.outputs() != nil {
		return s.Runs(), true
	}
	for at := range s.space.settings(s.space.toolDimensions(s.source.Pack)) {
		if len(requests) == togglesUpTo {
			return requests, false
		}
		run := Run{s.space.variant(at), &builder.Prompt{}}
		for _, set := range s.source.Pack.Tools {
			if set.When.Holds(run.Variant) {
				run.Prompt.Tools = append(run.Prompt.Tools, set.Tools...)
			}
		}
		requests = append(requests, run)
	}
	return requests, true
}
