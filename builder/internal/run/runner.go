package run

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/internal/standin"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxKept bounds the distinct outputs that a Runner holds, in bytes.
const maxKept = 512 << 20

// A Setting says how a builder is run.
type Setting struct {
	// Dir is where the builder runs; the working directory if empty.
	Dir string
	// Files are the builder's sources, and are closed with the Runner.
	Files *SourceFiles
	// Params names all of the pack's params, which decides how a Python function is called.
	Params []string
	// Env adds to the builder's environment.
	Env []string
	// Copy, if set, is a copy of the folder Original, and the builder runs in that copy. Its
	// outputs name the original, so that they do not differ by their own path.
	Copy, Original string
	// Explore has one of our own workers note what the builder looks for in its params.
	Explore bool
	// Guard, if set, holds every process of the builder, and is closed with the Runner.
	Guard *guard.Guard
}

// A Runner is a prompt builder that runs once for identical params. It is a
// builder.Process, and is safe for concurrent use. Close it when it is done with.
type Runner struct {
	Setting

	flag    string
	timeout time.Duration
	launch  launcher
	// workers is nil where each prompt takes a process of its own.
	workers *workers

	mu        sync.Mutex
	runs      map[[sha256.Size]byte]*run
	outputs   map[string]*text.File
	kept      int
	spares    []*Runner
	keeping   keeping
	isSibling bool
}

type run struct {
	// turn is held by the one caller that may ask for the prompt.
	turn   chan struct{}
	answer Answer
}

// An Answer is what one run gave.
type Answer struct {
	Output *text.File
	Origin builder.Origin
	// HalfPair means that it had half of a surrogate pair, for which Output has U+FFFD.
	HalfPair bool
	// Refused is what the guard has kept the run from.
	Refused []guard.Refusal
	notes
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
	r := &Runner{flag: flag, launch: launch, timeout: timeout, Setting: Setting{Files: &SourceFiles{}}}
	r.keeping.tried = map[string]bool{}
	r.Forget()
	if persistent {
		r.workers = newWorkers(r)
	}
	return r
}

// Afresh returns a Runner for the same builder that shares no process and no result with
// this one, and is closed with it. A worker starts ahead of need, so that its start-up
// passes while this one works.
func (r *Runner) Afresh() builder.Process {
	fresh := r.sibling()
	if r.launch.isOurs() {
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

func (r *Runner) sibling() *Runner {
	other := newRunner(r.flag, r.launch, r.timeout, r.Persistent())
	other.Setting, other.isSibling = r.Setting, true
	return other
}

// inCopy returns the copy's own version of a file of the original, if it has one.
func (r *Runner) inCopy(path string) string {
	relative, inOriginal := paths.Within(r.Original, path)
	if _, inCopy := paths.Within(r.Copy, path); r.Copy == "" || inCopy || !inOriginal {
		return path
	}
	own := filepath.Join(r.Copy, relative)
	if _, err := os.Stat(own); err != nil {
		return path
	}
	return own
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
	answer, err := r.Ask(ctx, params)
	return answer.Output, err
}

// Build is AskIn, as package builder needs it.
func (r *Runner) Build(ctx context.Context, params []byte, env environ.Changes, label string) (builder.Answer, error) {
	answer, err := r.AskIn(context.WithValue(ctx, labelKey{}, label), params, env)
	built := builder.Answer{Output: answer.Output, Origin: answer.Origin, HalfPair: answer.HalfPair, Evaluated: answer.Evaluated}
	for _, refusal := range answer.Refused {
		built.Refused = append(built.Refused, refusal.String())
	}
	return built, err
}

// Ask is Run, with what the worker has noted. That is there after a ThrownError too.
func (r *Runner) Ask(ctx context.Context, params []byte) (Answer, error) {
	return r.AskIn(ctx, params, nil)
}

// A question is a line of params, for a process that has started with some variables.
type question struct {
	line []byte
	env  environ.Changes
}

// AskIn is Ask, of a process whose environment has some changes.
func (r *Runner) AskIn(ctx context.Context, params []byte, env environ.Changes) (Answer, error) {
	q := question{fmt.Appendf(nil, "%s\n", params), env.Effective()}
	this := r.runFor(q)
	if err := take(ctx, this.turn); err != nil {
		return Answer{}, err
	}
	defer func() { <-this.turn }()
	if this.answer.Output != nil {
		return this.answer, nil
	}
	answer, err := r.ask(ctx, q)
	if err == nil {
		answer.Output, err = r.keep(answer.Output)
		this.answer = answer
	}
	return answer, err
}

// askOnce starts a process for one prompt.
func (r *Runner) askOnce(ctx context.Context, q question) (answer Answer, err error) {
	lanes.Pass(ctx)
	server, err := standin.Start()
	if err != nil {
		return answer, err
	}
	defer server.Close()
	stderr := &tailBuffer{}
	answer.Output, err = runOnce(ctx, r.launch.in(r, server, q.env), q.line, stderr, r.timeout+r.launch.compileTime())
	answer, err = r.withSent(answer, server, server.Count() > 0, err)
	return r.withRefusals(answer, stderr.news(), err)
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
	if r.isSibling {
		return
	}
	r.Files.Close()
	if r.Guard != nil {
		r.Guard.Close()
	}
}

// ProtocolErrors gets an error when a worker has written a line that nobody asked for.
// The Runner has then dropped its results, and starts anew when it is next used.
func (r *Runner) ProtocolErrors() <-chan error {
	if !r.Persistent() {
		return nil
	}
	return r.workers.protocolErrors
}

// Forget drops the results, so that the same process is asked again.
func (r *Runner) Forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs, r.outputs, r.kept = map[[sha256.Size]byte]*run{}, map[string]*text.File{}, 0
}

func (r *Runner) runFor(q question) *run {
	key := sha256.Sum256(append([]byte(q.env.String()), q.line...))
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
	if len(output.Text) > text.MaxSize {
		return nil, fmt.Errorf("the builder's answer is %w of %d MiB", text.ErrTooLarge, text.MaxSize>>20)
	}
	output = text.NewOutput(output.Name, r.asOriginal(output.Text))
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
