package sweep

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

const maxRuns = 4096

// A promptWalker measures whole prompts: a file, or a program's outputs.
type promptWalker struct {
	*Sweep
	// gating are the toggles that decide whether a declared section is missing.
	gating   []int
	measured map[promptKey]measuredPrompt
}

type promptKey struct {
	params [sha256.Size]byte
	gating int
}

type measuredPrompt struct {
	pieces []*Piece
	total  builder.Size
}

func newPromptWalker(ctx context.Context, s *Sweep) (*promptWalker, error) {
	w := &promptWalker{Sweep: s, measured: map[promptKey]measuredPrompt{}}
	if !s.source.Can().Vary {
		return w, nil
	}
	gates := map[int]bool{}
	for _, spec := range s.source.Pack.Sections {
		for _, t := range spec.Toggles {
			if spec.Heading != "" && !gates[t] {
				w.gating, gates[t] = append(w.gating, t), true
			}
		}
	}
	runs, err := w.distinctRuns(ctx)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	done := 0
	return w, InParallel(ctx, len(runs), func(ctx context.Context, i int) error {
		_, err := s.source.Prompt(ctx, runs[i])
		mu.Lock()
		defer mu.Unlock()
		done++
		if s.Progress != nil {
			s.Progress(done, len(runs))
		}
		return err
	})
}

// distinctRuns returns the first variant of each distinct set of params.
func (w *promptWalker) distinctRuns(ctx context.Context) ([]builder.Variant, error) {
	var runs []builder.Variant
	var applied []int
	for _, param := range w.source.Pack.Params {
		applied = append(applied, param.Toggles...)
	}
	seen := map[[sha256.Size]byte]bool{}
	for v := range Across(w.source, applied) {
		digest, err := w.digest(v)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		if seen[digest] {
			continue
		}
		runs, seen[digest] = append(runs, v), true
		if len(runs) > maxRuns {
			return nil, fmt.Errorf("the sweep is over the limit of %s distinct runs of --exec; narrow it with --set TOGGLE=OPTION", text.Number(maxRuns))
		}
	}
	return runs, nil
}

func (w *promptWalker) digest(v builder.Variant) (digest [sha256.Size]byte, err error) {
	if !w.source.Can().Vary {
		return digest, nil
	}
	params, err := w.source.Values(v)
	if err != nil {
		return digest, err
	}
	encoded, err := params.MarshalJSON()
	return sha256.Sum256(encoded), err
}

func (w *promptWalker) step(ctx context.Context, _ int) (found discoveries, err error) {
	key, variant := promptKey{gating: w.space.key(w.gating)}, w.Variant()
	if key.params, err = w.digest(variant); err != nil {
		return found, err
	}
	measured, ok := w.measured[key]
	if !ok {
		prompt, err := w.source.Prompt(ctx, variant)
		if err != nil {
			return found, err
		}
		measured.total = Measure(prompt.Text, w.counter)
		for i, section := range prompt.Sections {
			piece := &Piece{Section: section, Slot: i, Size: Measure(section.Text, w.counter)}
			if i > 0 && piece.Included() {
				found.pairs = append(found.pairs, [2]*Piece{measured.pieces[i-1], piece})
			}
			measured.pieces = append(measured.pieces, piece)
		}
		w.measured[key], found.texts, found.forget = measured, measured.pieces, true
	}
	w.Current, w.Total = measured.pieces, measured.total
	return found, nil
}

// InParallel does n jobs, several at a time. Of those that fail, it returns the
// error of the earliest, so that the outcome does not depend on timing.
func InParallel(ctx context.Context, n int, job func(ctx context.Context, i int) error) error {
	errs := make([]error, n)
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(max(4, runtime.NumCPU()))
	for i := 0; i < n && failed.Err() == nil; i++ {
		group.Go(func() error {
			errs[i] = job(ctx, i) // not cancelled by a later job's failure
			return errs[i]
		})
	}
	_ = group.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
