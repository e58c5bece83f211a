package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Run is the prompt of a variant, which stands for all that give the same params.
type Run struct {
	Variant builder.Variant
	Prompt  *builder.Prompt
}

// Runs builds a source's prompt once for each distinct set of params. Progress may be nil.
func Runs(ctx context.Context, source builder.Source, progress func(done, total int)) ([]Run, error) {
	runs, err := distinctRuns(ctx, source)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	done := 0
	return runs, InParallel(ctx, len(runs), func(ctx context.Context, i int) (err error) {
		runs[i].Prompt, err = source.Prompt(ctx, runs[i].Variant)
		mu.Lock()
		defer mu.Unlock()
		done++
		if progress != nil && source.Can().RunCode {
			progress(done, len(runs))
		}
		return err
	})
}

func distinctRuns(ctx context.Context, source builder.Source) ([]Run, error) {
	var runs []Run
	var applied []int
	for _, param := range source.Pack.Params {
		applied = append(applied, param.Toggles...)
	}
	seen, can := map[digest]bool{}, source.Can()
	for v := range Across(source, applied) {
		params, err := digestOf(source, v)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if seen[params] {
			continue
		}
		runs, seen[params] = append(runs, Run{Variant: v}), true
		if can.RunCode && len(runs) > can.MaxRuns {
			return nil, fmt.Errorf("the sweep is over the limit of %s distinct runs of %s; narrow it with --set TOGGLE=OPTION", text.Number(can.MaxRuns), can.Label)
		}
	}
	return runs, nil
}

// A digest stands for a set of params.
type digest [sha256.Size]byte

func digestOf(source builder.Source, v builder.Variant) (digest, error) {
	if !source.Can().Vary {
		return digest{}, nil
	}
	params, err := source.Values(v)
	if err != nil {
		return digest{}, err
	}
	encoded, err := params.MarshalJSON()
	return sha256.Sum256(encoded), err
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
