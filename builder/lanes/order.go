package lanes

import (
	"context"
	"sync"
)

type passKey struct{}

// InOrder is Try, but each job starts only once the one before it has called Pass or has ended.
// So a process that keeps state is asked in the same order on every run, and the waits still overlap.
func InOrder(ctx context.Context, n int, job func(ctx context.Context, i int) error) error {
	turns := make([]chan struct{}, n+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	return Try(ctx, n, func(ctx context.Context, i int) error {
		pass := sync.OnceFunc(func() { close(turns[i+1]) })
		defer pass()
		select {
		case <-turns[i]:
			return job(context.WithValue(ctx, passKey{}, pass), i)
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// Pass lets the next job of InOrder start. Anywhere else it does nothing.
func Pass(ctx context.Context) {
	if pass, ok := ctx.Value(passKey{}).(func()); ok {
		pass()
	}
}
