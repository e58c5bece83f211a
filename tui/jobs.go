package tui

import (
	"context"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// A job is one kind of slow work. Starting it again cancels the run before, whose
// result is then dropped: a stale result never overwrites a newer one.
type job struct {
	serial  int
	running bool
	cancel  context.CancelFunc
}

// An outcome applies the result of slow work to the model.
type outcome func(*model) tea.Cmd

type jobDone struct {
	job     *job
	serial  int
	outcome outcome
}

type jobs struct {
	ctx    context.Context
	active activity

	load, preview, lint, marks, pane, side, protocol job
	// These are for --run: the command, its progress, and the look at its source files.
	run, clock, saved job
}

// start runs work off the UI's goroutine. Work must not touch the model.
func (js *jobs) start(j *job, work func(context.Context) outcome) tea.Cmd {
	j.stop()
	ctx, cancel := context.WithCancel(js.ctx)
	j.running, j.cancel = true, cancel
	serial := j.serial
	return func() tea.Msg {
		js.active.RLock()
		defer js.active.RUnlock()
		defer cancel()
		if ctx.Err() != nil {
			return nil
		}
		return jobDone{j, serial, work(ctx)}
	}
}

func (j *job) stop() {
	j.serial++
	if j.running {
		j.running = false
		j.cancel()
	}
}

func (done jobDone) apply(m *model) tea.Cmd {
	if done.serial != done.job.serial {
		return nil
	}
	done.job.running = false
	return done.outcome(m)
}

// An activity is read-locked by every run of some work.
type activity struct{ sync.RWMutex }

// wait returns once the runs under way have ended.
func (a *activity) wait() {
	a.Lock()
	defer a.Unlock()
}

// saying is the outcome of work that has only something to tell.
func saying(format string, args ...any) outcome {
	return func(m *model) tea.Cmd { return m.say(format, args...) }
}

// inBackground runs work that has no result.
func inBackground(work func()) tea.Cmd {
	return func() tea.Msg {
		work()
		return nil
	}
}
