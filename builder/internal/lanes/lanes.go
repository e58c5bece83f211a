// Package lanes spreads work that cannot fail over the processors.
package lanes

import (
	"runtime"
	"sync"
)

// Each does n jobs of about the same size, and returns when all are done.
func Each(n int, job func(i int)) {
	count := min(n, runtime.NumCPU())
	var group sync.WaitGroup
	for lane := range count {
		group.Go(func() {
			for i := lane; i < n; i += count {
				job(i)
			}
		})
	}
	group.Wait()
}
