package run

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/standin"
	"github.com/remoteclaw/promptscope/builder/text"
)

// maxLine leaves room for the escapes of a prompt of the largest size.
const maxLine = 2 * text.MaxSize

// A worker is one long-lived process.
type worker struct {
	name string
	// env stands for the variables that it has started with.
	env    string
	stdin  io.WriteCloser
	stderr *stderrPipe
	// stop kills the process, for a reason.
	stop  context.CancelCauseFunc
	label atomic.Value
	// notes are for the next answer.
	notes notes

	// standIn is this process's own, and ends with it.
	standIn *standin.Server
	// These belong to whoever has the lane's turn. Loaded gets the answer to the set-up, and inFlight
	// counts the questions that did not wait for the one before.
	loaded   <-chan reply
	inFlight sync.WaitGroup
	wasAsked bool

	mu sync.Mutex
	// waiting has a channel for each question that is not answered yet, in order.
	waiting []chan reply
	// clock runs for the first of those. The first of all may take lead on top of the timeout.
	clock         *time.Timer
	timeout, lead time.Duration
	// failed is set once a question has gone unanswered.
	failed atomic.Bool
	// ended is closed once the process is gone and all its output read; err then says why.
	ended chan struct{}
	err   error
}

func (w *workers) start(env environ.Changes) (*worker, error) {
	server, err := standin.Start()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancelCause(w.life)
	context.AfterFunc(ctx, server.Close)
	launch := w.runner.launch.in(w.runner, server, env)
	stderr, err := newStderrPipe()
	if err != nil {
		stop(nil)
		return nil, err
	}
	p := &worker{name: launch.name, stderr: stderr, stop: stop, timeout: w.runner.timeout, ended: make(chan struct{})}
	p.label.Store("")
	p.standIn, p.lead, p.env = server, launch.compileTime(), env.String()
	cmd := launch.command(ctx)
	cmd.Stderr = stderr.writer
	stdout := &lineWriter{overflow: stop, line: func(line []byte) { w.receive(p, line) }}
	cmd.Stdout = stdout
	var wait func() error
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		wait, err = launch.start(cmd)
	}
	if err != nil {
		stop(nil)
		stderr.close()
		return nil, p.failure(err)
	}
	w.running.Go(func() {
		err := wait()
		stderr.close()
		if ctx.Err() == nil {
			stdout.flush()
		}
		if errors.Is(err, exec.ErrWaitDelay) {
			err = nil // something that it started held its output open, and is gone now
		}
		p.err = cmp.Or(context.Cause(ctx), err)
		stop(nil)
		close(p.ended)
	})
	_, _ = p.stdin.Write(launch.preamble)
	if launch.setUp != nil { // while the runtime starts
		line, err := launch.setUp(w.runner)
		if err != nil {
			stop(err)
			return nil, p.failure(err)
		}
		if launch.saysLoaded {
			p.loaded = p.ask(line, "")
		} else {
			_, _ = p.stdin.Write(line) // if it has ended, the first question says how
		}
	}
	return p, nil
}

var errUnasked = errors.New("it answered too often")

// receive takes a line of a worker's output.
func (w *workers) receive(p *worker, line []byte) {
	if w.runner.launch.isOurs() {
		logged, message, marked := bytes.Cut(line, []byte(marker))
		if len(logged) > 0 {
			_, _ = fmt.Fprintf(p.stderr, "%s\n", logged)
		}
		if !marked {
			return
		}
		if noted, ok := bytes.CutPrefix(message, []byte("notes ")); ok {
			p.notes = notes{}
			_ = json.Unmarshal(noted, &p.notes) // our own worker wrote it
			return
		}
		line = message
	}
	if p.deliver(line) {
		return
	}
	err := fmt.Errorf("%w: it wrote a line that was not asked for (logs go to stderr): %s", errUnasked, excerpt(line))
	p.stop(err)
	w.dropResults(p.lateFailure(err))
}

type reply struct {
	line []byte
	notes
}

// ask sends a line, and returns where its answer will arrive.
func (p *worker) ask(line []byte, label string) <-chan reply {
	p.label.Store(label)
	p.wasAsked = true
	answer := make(chan reply, 1)
	p.mu.Lock()
	if p.waiting = append(p.waiting, answer); len(p.waiting) == 1 {
		p.clock = time.AfterFunc(p.lead+p.timeout, func() {
			p.stop(fmt.Errorf("timed out: no answer within the time limit of %s (a worker must flush each line)", p.timeout))
		})
		p.lead = 0
	}
	p.mu.Unlock()
	_, _ = p.stdin.Write(line) // if it cannot be written to, how it ends says more
	return answer
}

// settle waits until the process is idle, and drops the requests that were sent outside any call.
func (p *worker) settle() {
	if p.loaded != nil {
		_, _ = p.await(p.loaded) // if it has ended, the question says how
		p.loaded = nil
	}
	p.inFlight.Wait()
	if p.wasAsked { // a worker of the user's does not say when its start is over
		_, _ = p.standIn.Take()
	}
}

// deliver reports whether any question was waiting for a line.
func (p *worker) deliver(line []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) == 0 {
		return false
	}
	p.waiting[0] <- reply{bytes.Clone(line), p.notes}
	if p.waiting = p.waiting[1:]; len(p.waiting) == 0 {
		p.clock.Stop()
	} else {
		p.clock.Reset(p.timeout)
	}
	return true
}

// await returns an answer. After an error the process is gone.
func (p *worker) await(answer <-chan reply) (reply, error) {
	select {
	case got := <-answer:
		return got, nil
	case <-p.ended:
	}
	if len(answer) > 0 && !errors.Is(p.err, errUnasked) {
		return <-answer, nil
	}
	p.failed.Store(true)
	return reply{}, cmp.Or(p.err, errors.New("it exited without an answer"))
}

func (p *worker) finish(timeout time.Duration) error {
	timer := time.AfterFunc(timeout, func() {
		p.stop(fmt.Errorf("timed out: it did not exit within %s of the end of its input", timeout))
	})
	defer timer.Stop()
	_ = p.stdin.Close()
	<-p.ended
	if p.err != nil && p.wasAsked { // one that started ahead of need may lack a variable that every variant sets
		return p.lateFailure(p.err)
	}
	return nil
}

func (p *worker) failure(err error) error {
	return fmt.Errorf("%s failed: %w%s", p.name, err, p.stderr.quoted())
}

// lateFailure is for a fault that no question is waiting for.
func (p *worker) lateFailure(err error) error {
	return fmt.Errorf("%w%s", p.failure(err), p.label.Load())
}

// A lineWriter calls line for each line that is written to it.
type lineWriter struct {
	line     func([]byte)
	overflow context.CancelCauseFunc
	partial  []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		w.partial = append(w.partial, piece...)
		if len(w.partial) > maxLine {
			err := fmt.Errorf("a line of its output is %w of %d MiB", text.ErrTooLarge, text.MaxSize>>20)
			w.overflow(err)
			return 0, err
		}
		if bytes.HasSuffix(piece, []byte("\n")) {
			w.flush()
		}
	}
	return len(p), nil
}

func (w *lineWriter) flush() {
	if len(w.partial) > 0 {
		w.line(bytes.TrimSuffix(w.partial, []byte("\n")))
		w.partial = w.partial[:0]
	}
}
