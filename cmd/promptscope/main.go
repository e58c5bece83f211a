// Command promptscope previews a chat agent's system prompt, and gates it in CI.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

func main() {
	delayFirstCollection()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// collectRarely trades memory for time in a sweep of a builder, which keeps most of what it allocates.
func collectRarely() {
	if os.Getenv("GOGC") == "" {
		rarely.Store(true)
		debug.SetGCPercent(400)
	}
}

var rarely atomic.Bool

// delayFirstCollection spares a usual run the garbage collector: it allocates a
// little more than the 4 MB at which the first collection starts.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(200)
		runtime.AddCleanup(new([64]byte), func(percent int) {
			if !rarely.Load() {
				debug.SetGCPercent(percent)
			}
		}, usual)
	}
}
