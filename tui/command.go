package tui

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// A command is the state of --run. Only opening the previewer and a key run it.
type command struct {
	// alone makes a run wait for the end of the one that it replaces, which may hold a port.
	alone sync.Mutex
	// started and arrived are about the latest run, and err is why it failed.
	started time.Time
	arrived *atomic.Int64
	err     error
	// shownFrom and shownTo are the times of the run that is on screen, and saved is a source file that is newer.
	shownFrom, shownTo time.Time
	saved              string
}

// awaitsRequests reports whether there is a command, and none of its runs has sent anything.
func (m *model) awaitsRequests() bool {
	_, distinct := m.Source.Sent()
	return m.project.Run != nil && distinct == 0
}

func (m *model) runCommand() tea.Cmd {
	if m.project.Run == nil {
		return m.say("there is no command to run; --run gives one")
	}
	c, from, source, arrived := &m.command, *m.project, m.Source, new(atomic.Int64)
	if !m.awaitsRequests() {
		from.Sets = nil // the flags only say where to start
	}
	c.started, c.arrived, c.err = time.Now(), arrived, nil
	run := m.jobs.start(&m.jobs.run, func(ctx context.Context) outcome {
		c.alone.Lock()
		defer c.alone.Unlock()
		sent, err := from.Capture(ctx, source, func(requests int) { arrived.Store(int64(requests)) })
		ended := time.Now()
		if _, distinct := sent.Sent(); distinct == 0 || ctx.Err() != nil {
			from.Release(sent)
			return func(m *model) tea.Cmd {
				m.command.err = err
				return nil
			}
		}
		return func(m *model) tea.Cmd {
			m.command.err = err
			return m.takeRequests(sent, ended)
		}
	})
	return tea.Batch(run, m.tick())
}

// tick redraws the progress for as long as the command runs.
func (m *model) tick() tea.Cmd {
	if !m.jobs.run.running {
		return nil
	}
	return m.jobs.start(&m.jobs.clock, func(context.Context) outcome {
		time.Sleep(100 * time.Millisecond)
		return (*model).tick
	})
}

// takeRequests shows a run's requests under today's pack, which may have been saved since the run began.
func (m *model) takeRequests(sent builder.Source, ended time.Time) tea.Cmd {
	c, from, old := &m.command, m.project, m.Source
	if m.awaitsRequests() {
		m.Variant = sent.Set
	}
	m.Source = old.WithSentOf(sent)
	m.Variant = panes.Fitted(m.Variant, m.Source)
	c.shownFrom, c.shownTo, c.saved = c.started, ended, ""
	m.jobs.saved.stop()
	return tea.Batch(m.render(), m.check(), inBackground(func() { release(from, old, sent) }))
}

// lookForSaves finds out whether the requests on screen are older than their sources.
func (m *model) lookForSaves() tea.Cmd {
	if m.project.Run == nil || m.awaitsRequests() {
		return nil
	}
	from, source, started, ended := m.project, m.Source, m.command.shownFrom, m.command.shownTo
	return m.jobs.start(&m.jobs.saved, func(context.Context) outcome {
		saved := from.SavedSince(source, started, ended)
		return func(m *model) tea.Cmd {
			m.command.saved = saved
			return nil
		}
	})
}

func (m *model) openFailure() tea.Cmd {
	if m.command.err == nil {
		return m.say("no command has failed")
	}
	return m.open(panes.NewFailure(m.Explain(m.command.err)))
}

// commandLabel names the commands, with no secret.
func (m *model) commandLabel() string {
	return text.Inline(m.Mask(strings.Join(m.project.Run, " · ")))
}

// commandBanner says that the command is running, has failed or has to run again.
func (m *model) commandBanner() (rows []string) {
	c, t := &m.command, m.Theme
	if m.jobs.run.running {
		elapsed, arrived := time.Since(c.started).Truncate(time.Second), text.Plural(int(c.arrived.Load()), "request")
		progress := fmt.Sprintf(": %s, %s so far", elapsed, arrived)
		return []string{t.Strong.Render(layout.Clip(" running "+m.commandLabel(), m.Width-len(progress)) + progress)}
	}
	if c.err != nil && !m.awaitsRequests() {
		cause, _, _ := strings.Cut(m.Explain(c.err), "\n")
		showing := "this is what had arrived"
		if c.shownFrom != c.started {
			showing = "these are an earlier run's requests"
		}
		rows = []string{
			t.Bad.Render(layout.Clip(" ✗ "+text.Inline(cause), m.Width)),
			t.Bad.Render(fmt.Sprintf("   %s; %s shows the whole error", showing, panes.KeyFailure.Help().Key)),
		}
	}
	if c.saved != "" {
		notice := fmt.Sprintf(" ! out of date; %s runs the command again. Changed: %s", panes.KeyRun.Help().Key, text.Inline(c.saved))
		rows = append(rows, t.Warn.Render(layout.Clip(notice, m.Width)))
	}
	return rows
}

// viewNoRequests takes the body's place until a run has sent something.
func (m *model) viewNoRequests(area region) []string {
	if m.command.err == nil {
		return []string{"", m.Theme.Dim.Render(" Its requests go to a stand-in on this machine, and are shown when it ends.")}
	}
	rows := layout.Wrap(m.Explain(m.command.err), area.width-2)
	if room := max(1, area.height-1); len(rows) > room {
		rows = append(rows[:room-1], m.Theme.Strong.Render("… "+panes.KeyFailure.Help().Key+" shows the whole error"))
	}
	return layout.Beside(nil, 1, "", append([]string{""}, rows...))
}

// commandStatus stands in for lint's verdict where there can be none, since CI would stop at the command.
func (m *model) commandStatus() string {
	switch {
	case m.jobs.run.running:
		return m.Theme.Dim.Render("running…")
	case m.command.err != nil && m.awaitsRequests():
		return m.Theme.Bad.Render("✗ no request")
	case m.command.err != nil:
		return m.Theme.Bad.Render("✗ the run failed")
	}
	return ""
}
