package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"github.com/remoteclaw/promptscope/builder/text"
)

// maxKept bounds the distinct outputs that a Runner holds, in bytes.
const maxKept = 512 << 20

// A Runner is a prompt builder that runs once for identical params. It is a
// builder.Program, and is safe for concurrent use.
type Runner struct {
	command string
	timeout time.Duration

	mu      sync.Mutex
	runs    map[[sha256.Size]byte]*run
	outputs map[string]*text.File
	kept    int
}

type run struct {
	// turn is held by the one caller that may start the command.
	turn   chan struct{}
	output *text.File
}

// NewRunner returns a Runner for a shell command with a time limit for each run.
func NewRunner(command string, timeout time.Duration) *Runner {
	return &Runner{
		command: command, timeout: timeout,
		runs: map[[sha256.Size]byte]*run{}, outputs: map[string]*text.File{},
	}
}

// Run returns the prompt that the command prints for params, given as JSON. A
// failure is not remembered.
func (r *Runner) Run(ctx context.Context, params []byte) (*text.File, error) {
	this := r.runFor(params)
	select {
	case this.turn <- struct{}{}:
		defer func() { <-this.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if this.output != nil {
		return this.output, nil
	}
	output, err := Shell(ctx, r.command, fmt.Appendf(nil, "%s\n", params), r.timeout)
	if err != nil {
		return nil, err
	}
	this.output, err = r.keep(output)
	return this.output, err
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
