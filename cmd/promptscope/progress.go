package main

import (
	"context"
	"fmt"
	"time"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	// slowAfter is how long a sweep may take before it says how far it is.
	slowAfter = 2 * time.Second
	// logEvery keeps a CI log short.
	logEvery = 10 * time.Second
)

// capture runs the commands of --run, if there are any. On a terminal it shows how many requests have arrived.
func (a *app) capture(ctx context.Context, f *sourceFlags, source builder.Source) (builder.Source, error) {
	if f.Run == nil || !isTerminal(a.stderr) || a.showsList {
		return f.Capture(ctx, source, nil)
	}
	defer fmt.Fprint(a.stderr, eraseLine)
	return f.Capture(ctx, source, func(requests int) {
		fmt.Fprint(a.stderr, eraseLine+"running your command: "+text.Plural(requests, "request")+" so far")
	})
}

// captureAlone is capture for a command that shows one prompt.
func (a *app) captureAlone(f *sourceFlags, source builder.Source) (builder.Source, error) {
	ctx, stop := a.interruptible()
	defer stop()
	return a.capture(ctx, f, source)
}

const eraseLine = "\r\x1b[K"

// progress tells on stderr how far the runs of the user's builder are: in place on
// a terminal, and in a line now and then elsewhere.
func (a *app) progress(f *sourceFlags) (update func(done, total int), erase func()) {
	inPlace, drawn, advised := isTerminal(a.stderr), false, f.Exec == ""
	start := time.Now()
	var last time.Time
	erase = func() {
		if drawn {
			fmt.Fprint(a.stderr, eraseLine)
		}
		drawn = false
	}
	return func(done, total int) {
		status := fmt.Sprintf("running your builder: %s of %s", text.Number(done), text.Number(total))
		switch slow := time.Since(start) > slowAfter; {
		case slow && !advised:
			erase()
			a.say("%s. --exec starts a process for each; --builder FILE or --worker CMD needs only one", status)
			advised, last = true, time.Now()
		case inPlace && time.Since(last) > 50*time.Millisecond:
			fmt.Fprint(a.stderr, "\r"+status)
			drawn, last = true, time.Now()
		case slow && !inPlace && time.Since(last) > logEvery:
			a.say("%s", status)
			last = time.Now()
		}
	}, erase
}
