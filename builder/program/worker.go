package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/remoteclaw/promptscope/builder/text"
)

// maxLine leaves room for the escapes of a prompt of the largest size.
const maxLine = 2 * text.MaxSize

// A worker is one long-lived process.
type worker struct {
	name   string
	stdin  io.WriteCloser
	stderr *tailBuffer
	// stop kills the process, for a reason.
	stop    context.CancelCauseFunc
	answers chan []byte
	// awaited is true between a question and its answer.
	awaited atomic.Bool
	label   atomic.Value
	// ended is closed once the process is gone and all its output read; err then says why.
	ended chan struct{}
	err   error
}

func (w *workers) start() (*worker, error) {
	launch := w.runner.launch
	ctx, stop := context.WithCancelCause(w.life)
	p := &worker{name: launch.name, stderr: &tailBuffer{}, stop: stop, answers: make(chan []byte, 1), ended: make(chan struct{})}
	p.label.Store("")
	cmd := launch.command(ctx, w.runner.Dir)
	cmd.Env = append(cmd.Env, "PROMPTSCOPE_PARAMS="+strings.Join(w.runner.Params, "\n"))
	cmd.Stderr = p.stderr
	stdout := &lineWriter{overflow: stop, line: func(line []byte) { w.receive(p, line) }}
	cmd.Stdout = stdout
	var err error
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		stop(nil)
		return nil, p.failure(err)
	}
	w.running.Go(func() {
		err := cmd.Wait()
		killLeftovers(cmd.Process)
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
	return p, nil
}

var errUnasked = errors.New("it answered too often")

// receive takes a line of a worker's output.
func (w *workers) receive(p *worker, line []byte) {
	if marker := w.runner.launch.marker; marker != "" {
		logged, message, marked := bytes.Cut(line, []byte(marker))
		_, _ = p.stderr.Write(logged)
		if !marked {
			_, _ = p.stderr.Write([]byte("\n"))
			return
		}
		if list, ok := bytes.CutPrefix(message, []byte("imports ")); ok {
			w.runner.sources.addImports(list)
			return
		}
		line = message
	}
	if p.awaited.CompareAndSwap(true, false) {
		p.answers <- bytes.Clone(line)
		return
	}
	err := fmt.Errorf("%w: it wrote a line that was not asked for (logs go to stderr): %s", errUnasked, excerpt(line))
	p.stop(err)
	w.dropResults(p.lateFailure(err))
}

// ask sends a line and waits for one. After an error the process is gone.
func (p *worker) ask(line []byte, label string, timeout time.Duration) ([]byte, error) {
	p.label.Store(label)
	p.awaited.Store(true)
	timer := time.AfterFunc(timeout, func() {
		p.stop(fmt.Errorf("timed out: no answer within the time limit of %s (a worker must flush each line)", timeout))
	})
	defer timer.Stop()
	_, _ = p.stdin.Write(line) // if it cannot be written to, how it ends says more
	select {
	case answer := <-p.answers:
		return answer, nil
	case <-p.ended:
	}
	if len(p.answers) > 0 && p.err == nil {
		return <-p.answers, nil
	}
	return nil, cmp.Or(p.err, errors.New("it exited without an answer"))
}

func (p *worker) finish(timeout time.Duration) error {
	timer := time.AfterFunc(timeout, func() { p.stop(fmt.Errorf("timed out: it did not exit within %s of the end of its input", timeout)) })
	defer timer.Stop()
	_ = p.stdin.Close()
	<-p.ended
	if p.err != nil {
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
			err := fmt.Errorf("a line of its output is %w of %d MiB", text.ErrTooLarge, maxLine>>20)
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
