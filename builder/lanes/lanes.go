// Package lanes does jobs side by side.
package lanes

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each does n jobs that keep a processor busy and cannot fail, and returns when all are done.
func Each(n int, job func(i int)) {
	_ = run(context.Background(), n, max(2, runtime.NumCPU()), func(_ context.Context, i int) error {
		job(i)
		return nil
	})
}

// Try does n jobs that may wait for a process, and starts no more once one has failed. It returns the error of the
// earliest that failed, so that the outcome does not depend on timing.
func Try(ctx context.Context, n int, job func(ctx context.Context, i int) error) error {
	return run(ctx, n, max(8, runtime.NumCPU()), job)
}

func run(ctx context.Context, n, atOnce int, job func(ctx context.Context, i int) error) error {
	errs := make([]error, n)
	group, failed := errgroup.WithContext(ctx)
	var taken atomic.Int64
	// A goroutine for each job would grow a new stack each time.
	for range min(n, atOnce) {
		group.Go(func() error {
			for failed.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= n {
					break
				}
				if errs[i] = job(ctx, i); errs[i] != nil { // not cancelled by a later job's failure
					return errs[i]
				}
			}
			return nil
		})
	}
	_ = group.Wait()
	return cmp.Or(cmp.Or(errs...), ctx.Err())
}
