package run

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

// labelKey holds what a run is for, in case its fault only shows after it has returned.
type labelKey struct{}

// workers are a Runner's long-lived processes, each started when it is first needed.
type workers struct {
	runner        *Runner
	usual, urgent lane
	// life ends every process with it.
	life           context.Context
	end            context.CancelFunc
	running        sync.WaitGroup
	protocolErrors chan error
	// answered is closed by the first answer.
	answered   chan struct{}
	noteAnswer func()
	// fault is the first line that nobody asked for.
	fault atomic.Pointer[error]
}

// A lane asks one process at a time.
type lane struct {
	turn chan struct{}
	// kept has a process for each environment, with the last that was asked at the end.
	kept []*worker
}

// mostKept bounds the processes of a lane.
const mostKept = 8

// workerFor returns a lane's process for an environment. The caller has the lane's turn.
func (w *workers) workerFor(l *lane, env environ.Changes) (p *worker, err error) {
	l.kept = slices.DeleteFunc(l.kept, func(p *worker) bool { return p.failed.Load() })
	wanted := env.String()
	if i := slices.IndexFunc(l.kept, func(p *worker) bool { return p.env == wanted }); i >= 0 {
		p = l.kept[i]
		l.kept = append(slices.Delete(l.kept, i, i+1), p)
		return p, nil
	}
	if len(l.kept) == mostKept {
		oldest := l.kept[0]
		l.kept = l.kept[1:]
		oldest.inFlight.Wait()
		if err := oldest.finish(w.runner.timeout); err != nil {
			return nil, err
		}
	}
	if p, err = w.start(env); err == nil {
		l.kept = append(l.kept, p)
	}
	return p, err
}

func newWorkers(r *Runner) *workers {
	w := &workers{runner: r, protocolErrors: make(chan error, 1), answered: make(chan struct{})}
	w.usual.turn, w.urgent.turn = make(chan struct{}, 1), make(chan struct{}, 1)
	w.noteAnswer = sync.OnceFunc(func() { close(w.answered) })
	w.life, w.end = context.WithCancel(context.Background())
	return w
}

func (w *workers) ask(ctx context.Context, q question) (Answer, error) {
	l := &w.usual
	if builder.IsUrgent(ctx) {
		l = &w.urgent
	}
	if err := take(ctx, l.turn); err != nil {
		return Answer{}, err
	}
	// The answer is awaited even if the caller leaves, or the next would get it.
	var output Answer
	done := make(chan error, 1)
	go func() {
		var err error
		output, err = w.askIn(ctx, l, q)
		done <- err
	}()
	select {
	case err := <-done:
		return output, err
	case <-ctx.Done():
		return Answer{}, ctx.Err()
	}
}

func (w *workers) prepareAfter(signal <-chan struct{}) {
	select {
	case <-signal:
		w.prepare()
	case <-w.life.Done():
	}
}

// prepare has a process ready for the first question, which reports any failure to start.
func (w *workers) prepare() {
	w.usual.turn <- struct{}{}
	defer func() { <-w.usual.turn }()
	if len(w.usual.kept) == 0 && w.life.Err() == nil {
		_, _ = w.workerFor(&w.usual, nil)
	}
}

// askIn has the lane's turn, and gives it up. Our own workers keep to the protocol, so the next question
// need not wait for this one's answer, until the builder calls the model: a request does not say whose it is.
func (w *workers) askIn(ctx context.Context, l *lane, q question) (answer Answer, err error) {
	release := sync.OnceFunc(func() { <-l.turn })
	defer release()
	asked, err := w.workerFor(l, q.env)
	if err != nil {
		return answer, err
	}
	overlaps := w.runner.launch.isOurs() && asked.loaded == nil && asked.standIn.Count() == 0
	if !overlaps {
		asked.settle()
	}
	label, _ := ctx.Value(labelKey{}).(string)
	pending := asked.ask(q.line, label)
	lanes.Pass(ctx)
	if overlaps {
		asked.inFlight.Add(1)
		release()
	}
	got, err := asked.await(pending)
	calledModel := asked.standIn.Count() > 0
	if overlaps {
		asked.inFlight.Done()
	}
	asked.stderr.catchUp()
	if err == nil {
		answer, err = w.read(got)
		if overlaps && calledModel {
			l.turn <- struct{}{}
			return w.askIn(ctx, l, q)
		}
		answer, err = w.runner.withSent(answer, asked.standIn, calledModel, err)
	}
	if err != nil {
		err = asked.failure(err)
	}
	return w.runner.withRefusals(answer, asked.stderr.news(), err)
}

func (w *workers) read(got reply) (answer Answer, err error) {
	w.noteAnswer()
	w.runner.takeNotes(got.notes)
	answer = Answer{notes: got.notes, HalfPair: request.HalfPair(string(got.line)) >= 0}
	answer.Output, err = readAnswer(w.runner.outputName(), got.line)
	if thrown := asThrown(err); thrown != nil && w.runner.launch.explain != nil {
		thrown.Message = w.runner.launch.explain(thrown.Message)
	}
	return answer, err
}

// dropResults runs when a worker has answered too often.
func (w *workers) dropResults(err error) {
	w.runner.Forget()
	w.fault.CompareAndSwap(nil, &err)
	select {
	case w.protocolErrors <- err:
	default:
	}
}

func (w *workers) finish() (err error) {
	for _, l := range []*lane{&w.usual, &w.urgent} {
		l.turn <- struct{}{}
		for _, p := range l.kept {
			if !p.failed.Load() {
				err = cmp.Or(err, p.finish(w.runner.timeout))
			}
		}
		l.kept = nil
		<-l.turn
	}
	if fault := w.fault.Load(); fault != nil {
		return *fault
	}
	return err
}

func (w *workers) close() {
	w.end()
	for _, l := range []*lane{&w.usual, &w.urgent} {
		l.turn <- struct{}{} // a process that was starting has now started
		<-l.turn
	}
	w.running.Wait()
}

// readAnswer reads one line of the protocol.
func readAnswer(name string, line []byte) (*text.File, error) {
	if _, err := text.DecodeRaw(name, line); err != nil {
		return nil, err
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	var prompt string
	var parts []string
	var object struct{ Error, Role *string }
	if bytes.HasPrefix(line, []byte("[")) && json.Unmarshal(line, &parts) != nil {
		line = fmt.Appendf(nil, `{%q:%s}`, keyOfList(line), line)
	} else if bytes.HasPrefix(line, []byte("{")) && json.Unmarshal(line, &object) == nil && object.Role != nil {
		line = fmt.Appendf(nil, `{"messages":[%s]}`, line)
	}
	switch {
	case bytes.HasPrefix(line, []byte("[")):
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		return text.Decode(name, []byte(strings.Join(parts, builder.Separator)))
	case bytes.HasPrefix(line, []byte(`"`)) && json.Unmarshal(line, &prompt) == nil:
		return text.Decode(name, []byte(prompt))
	case object.Error != nil:
		return nil, &builder.ThrownError{Message: *object.Error}
	case bytes.HasPrefix(line, []byte("{")) && json.Valid(line):
		answer := &text.File{Name: name, Text: string(line)}
		if body, err := request.Parse(answer); body == nil || err != nil {
			return nil, cmp.Or(err, error(&builder.ThrownError{Message: "its answer is an object with neither system text nor tools" + noPrompt}))
		}
		return answer, nil
	}
	return nil, fmt.Errorf(`its answer must be one line of JSON: a string, a list, a request or {"error": "…"}; logs go to stderr. It wrote: %s`, excerpt(line))
}

// keyOfList tells the blocks of a system prompt from messages.
func keyOfList(list []byte) string {
	var items []struct{ Text, Role *string }
	if json.Unmarshal(list, &items) == nil && len(items) > 0 && items[0].Text != nil && items[0].Role == nil {
		return "system"
	}
	return "messages"
}

func excerpt(line []byte) string {
	start := strings.ToValidUTF8(string(line[:min(len(line), 4000)]), "\ufffd")
	return text.Head(secrets.Mask(start), 100, text.Chars) // a secret that is cut would not be known for one
}
