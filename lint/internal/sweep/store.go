package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"
	"sync"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/lanes"
)

// A store keeps the prompts of whichever settings a plan has asked for.
type store struct {
	source   builder.Source
	space    *space
	progress func(done, total int)
	// dimensions are all that can change the params or the checks, and gating those that
	// do so beside the params: the request, the tools, the bans, or whether a declared section is missing.
	dimensions, gating []int
	// visits are the settings that were asked for, in order. Several may share a run.
	visits []visit
	runs   []*run

	bySetting map[string]*run
	byParams  map[runKey]*run
}

type visit struct {
	setting setting
	*run
}

// A run is one prompt, and the first setting that gave it.
type run struct {
	first  setting
	env    string
	prompt *builder.Prompt
	pieces []*Piece
	sizes  map[*meter]int
	// refused means that the builder has thrown an error which the pack records.
	refused bool
}

type runKey struct {
	params      [sha256.Size]byte
	env, gating string
}

func newStore(s *Sweep) *store {
	st := &store{source: s.source, space: s.space, bySetting: map[string]*run{}, byParams: map[runKey]*run{}}
	if s.source.Program != nil {
		st.progress = s.Progress
	}
	pack := s.source.Pack
	for _, spec := range pack.Sections {
		if spec.Heading != "" {
			st.gating = append(st.gating, spec.Toggles...)
		}
	}
	st.gating = append(st.gating, s.space.toolDimensions(pack)...)
	for _, ban := range pack.Forbidden {
		st.gating = append(st.gating, s.space.dimensionsOf(ban.When)...)
	}
	for d := range pack.Toggles {
		if pack.Toggles[d].PicksRequest() {
			st.gating = append(st.gating, d)
		}
	}
	st.dimensions = slices.Clone(st.gating)
	for d := range pack.Toggles {
		if pack.Toggles[d].SetsEnv() {
			st.dimensions = append(st.dimensions, d)
		}
	}
	for _, param := range pack.Params {
		st.dimensions = append(st.dimensions, param.Toggles...)
	}
	for d := s.space.toggles; d < len(s.space.options); d++ {
		if len(s.space.options[d]) > 1 {
			st.dimensions = append(st.dimensions, d)
		}
	}
	st.dimensions, st.gating = distinct(st.dimensions), distinct(st.gating)
	return st
}

func distinct(dimensions []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(dimensions)))
}

func (set setting) key() string {
	var key []byte
	for _, at := range set {
		key = binary.AppendUvarint(key, uint64(at.option))
	}
	return string(key)
}

// at returns the run of a setting, or nil if it was not asked for.
func (st *store) at(set setting) *run { return st.bySetting[completed(set, st.dimensions).key()] }

// keyOf is the same for the settings that can share a run.
func (st *store) keyOf(set setting) (runKey, error) {
	key := runKey{gating: completed(set, st.gating).key()}
	if !st.source.TakesParams() {
		return key, nil
	}
	values, err := st.source.Values(st.space.named(set))
	if err != nil {
		return key, err
	}
	encoded, _ := values.MarshalJSON() // values always encode
	key.params, key.env = sha256.Sum256(encoded), values.Env().String()
	return key, nil
}

// ask adds a setting. Its prompt is there after the next fetch.
func (st *store) ask(set setting) error {
	set = completed(set, st.dimensions)
	if st.bySetting[set.key()] != nil {
		return nil
	}
	key, err := st.keyOf(set)
	if err != nil {
		return err
	}
	if st.byParams[key] == nil {
		st.byParams[key] = &run{first: set, env: key.env, sizes: map[*meter]int{}}
		st.runs = append(st.runs, st.byParams[key])
	}
	st.bySetting[set.key()], st.visits = st.byParams[key], append(st.visits, visit{set, st.byParams[key]})
	return nil
}

// fetch builds the prompts that were asked for since it was last called.
func (st *store) fetch(ctx context.Context) error {
	done := len(st.runs)
	for done > 0 && st.runs[done-1].prompt == nil && !st.runs[done-1].refused {
		done--
	}
	var mu sync.Mutex
	// Each environment takes a process of its own, and only a few are kept.
	waiting := slices.SortedStableFunc(slices.Values(st.runs[done:]), func(a, b *run) int { return cmp.Compare(a.env, b.env) })
	return lanes.InOrder(ctx, len(waiting), func(ctx context.Context, i int) (err error) {
		waiting[i].prompt, err = st.source.Draft(ctx, st.space.variant(waiting[i].first))
		if waiting[i].refused = st.source.Refuses(err); waiting[i].refused {
			err = nil
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		if st.progress != nil {
			st.progress(done, len(st.runs))
		}
		return err
	})
}

// dropRefused leaves only the runs that have a prompt, and returns how many had none.
func (st *store) dropRefused() int {
	before := len(st.runs)
	st.runs = slices.DeleteFunc(st.runs, func(r *run) bool { return r.refused })
	st.visits = slices.DeleteFunc(st.visits, func(v visit) bool { return v.refused })
	maps.DeleteFunc(st.bySetting, func(_ string, r *run) bool { return r.refused })
	return before - len(st.runs)
}

// size measures what a budget covers. It is not found if the run lacks the budget's section.
func (r *run) size(budget builder.Budget, m *meter) (size int, found bool) {
	if budget.Section != "" {
		i := slices.IndexFunc(r.prompt.Sections, func(s builder.Section) bool { return s.Spec != nil && s.ID == budget.Section && s.Included() })
		if i < 0 {
			return 0, false
		}
		if budget.Unit == builder.Bytes {
			return r.prompt.BytesOf(r.prompt.Sections[i]), true
		}
		return m.rounded(m.size(r.prompt.Sections[i].Text)), true
	}
	if budget.Of.HasTools() {
		size = m.ofTools(r.prompt.Tools)
	}
	if !budget.Of.HasPrompt() {
		return m.rounded(size), true
	}
	if budget.Unit == builder.Bytes {
		return size + r.prompt.Bytes(), true
	}
	if _, known := r.sizes[m]; !known {
		r.sizes[m] = m.whole(r.prompt.Text)
	}
	return m.rounded(size + r.sizes[m]), true
}
