package sweep

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// InParallel does n jobs, several at a time. Of those that fail, it returns the
// error of the earliest, so that the outcome does not depend on timing.
func InParallel(ctx context.Context, n int, job func(ctx context.Context, i int) error) error {
	errs := make([]error, n)
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(max(8, runtime.NumCPU()))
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
