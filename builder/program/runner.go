package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/remoteclaw/promptscope/builder/text"
)

// maxKept bounds the distinct outputs that a Runner holds, in bytes.
const maxKept = 512 << 20

// A Runner is a prompt builder that runs once for identical params. It is a
// builder.Program, and is safe for concurrent use. Close it when it is done with.
type Runner struct {
	// Dir is where the builder runs; the working directory if empty.
	Dir string
	// Watch are globs for the builder's sources, beside the files that it imports.
	Watch []string
	// Params names all of the pack's params, which decides how a Python function is called.
	Params []string

	flag    string
	timeout time.Duration
	launch  launcher
	// workers is nil where each prompt takes a process of its own.
	workers *workers

	mu      sync.Mutex
	runs    map[[sha256.Size]byte]*run
	outputs map[string]*text.File
	kept    int
	sources sources
	spares  []*Runner
}

type run struct {
	// turn is held by the one caller that may ask for the prompt.
	turn   chan struct{}
	output *text.File
}

// NewRunner returns a Runner for a shell command that prints one prompt, with a
// time limit for each run.
func NewRunner(command string, timeout time.Duration) *Runner {
	return newRunner("--exec", shellLauncher(command), timeout, false)
}

// NewWorker returns a Runner for a shell command that answers each line of params
// with a line of JSON.
func NewWorker(command string, timeout time.Duration) *Runner {
	return newRunner("--worker", shellLauncher(command), timeout, true)
}

func newRunner(flag string, launch launcher, timeout time.Duration, persistent bool) *Runner {
	r := &Runner{flag: flag, launch: launch, timeout: timeout}
	r.forget()
	if persistent {
		r.workers = newWorkers(r)
	}
	return r
}

// Afresh returns a Runner for the same builder that shares no process and no result with
// this one, and is closed with it. A worker starts ahead of need, so that its start-up
// passes while this one works.
func (r *Runner) Afresh() *Runner {
	fresh := newRunner(r.flag, r.launch, r.timeout, r.Persistent())
	fresh.Dir, fresh.Params = r.Dir, r.Params
	if r.launch.marker != "" {
		go r.workers.prepare()
		go fresh.workers.prepare()
	} else if r.Persistent() {
		// The user's own command may build or lock something as it starts.
		go fresh.workers.prepareAfter(r.workers.answered)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spares = append(r.spares, fresh)
	return fresh
}

// Flag names the kind of builder, as the command line does.
func (r *Runner) Flag() string { return r.flag }

// Persistent reports whether one process builds many prompts.
func (r *Runner) Persistent() bool { return r.workers != nil }

// outputName stands for the file in findings about a builder's output.
func (r *Runner) outputName() string { return "<" + strings.TrimPrefix(r.flag, "--") + ">" }

// Run returns the prompt that the builder makes of params, given as JSON. A
// failure is not remembered.
func (r *Runner) Run(ctx context.Context, params []byte) (*text.File, error) {
	this := r.runFor(params)
	if err := take(ctx, this.turn); err != nil {
		return nil, err
	}
	defer func() { <-this.turn }()
	if this.output != nil {
		return this.output, nil
	}
	var output *text.File
	var err error
	if line := fmt.Appendf(nil, "%s\n", params); r.Persistent() {
		output, err = r.workers.ask(ctx, line)
	} else {
		output, err = runOnce(ctx, r.launch, r.Dir, line, r.timeout)
	}
	if err != nil {
		return nil, err
	}
	this.output, err = r.keep(output)
	return this.output, err
}

// take waits for a lock that is a channel, unless the caller loses interest.
func take(ctx context.Context, turn chan struct{}) error {
	select {
	case turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Finish closes the workers' input, and checks that each gave one answer for each
// question. Answers carry no id, so until then no result can be trusted.
func (r *Runner) Finish() error {
	if !r.Persistent() {
		return nil
	}
	return r.workers.finish()
}

// Close ends every process of the builder. Prompts that were built stay available.
func (r *Runner) Close() {
	r.mu.Lock()
	spares := r.spares
	r.spares = nil
	r.mu.Unlock()
	for _, spare := range spares {
		spare.Close()
	}
	if r.Persistent() {
		r.workers.close()
	}
}

// Spoiled is ProtocolErrors.
//
// Deprecated: use ProtocolErrors.
func (r *Runner) Spoiled() <-chan error { return r.ProtocolErrors() }

// ProtocolErrors gets an error when a worker has written a line that nobody asked for.
// The Runner has then dropped its results, and starts anew when it is next used.
func (r *Runner) ProtocolErrors() <-chan error {
	if !r.Persistent() {
		return nil
	}
	return r.workers.protocolErrors
}

func (r *Runner) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs, r.outputs, r.kept = map[[sha256.Size]byte]*run{}, map[string]*text.File{}, 0
}

func (r *Runner) runFor(params []byte) *run {
	key := sha256.Sum256(params)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.runs[key] == nil {
		r.runs[key] = &run{turn: make(chan struct{}, 1)}
	}
	return r.runs[key]
}

func (r *Runner) keep(output *text.File) (*text.File, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if same, ok := r.outputs[output.Text]; ok {
		return same, nil
	}
	r.kept += len(output.Text)
	if r.kept > maxKept {
		return nil, fmt.Errorf("the command's outputs are together over the limit of %d MiB; narrow the sweep with --set", maxKept>>20)
	}
	r.outputs[output.Text] = output
	return output, nil
}
