package tui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// maxRestarts is how often a worker that breaks the protocol is started again for
// one save. One that always does would otherwise never rest.
const maxRestarts = 2

// awaitProtocolError listens for a worker's line that nobody asked for.
func (m *model) awaitProtocolError() tea.Cmd {
	faults := m.Source.Process().ProtocolErrors()
	if faults == nil {
		return nil
	}
	return m.jobs.start(&m.jobs.protocol, func(ctx context.Context) outcome {
		select {
		case err := <-faults:
			return func(m *model) tea.Cmd { return m.restartBuilder(err) }
		case <-ctx.Done():
			return func(*model) tea.Cmd { return nil }
		}
	})
}

// restartBuilder drops all that came from a worker whose answers may have slipped.
func (m *model) restartBuilder(fault error) tea.Cmd {
	for _, j := range []*job{&m.jobs.preview, &m.jobs.lint, &m.jobs.marks} {
		j.stop()
	}
	m.restarts++
	if m.restarts > maxRestarts {
		m.renderErr, m.Checks.Result, m.Checks.Err, m.Checks.Running = fault, nil, fault, false
		m.Shown = nil
		m.Browser = panes.Browser{Scene: m.Scene, Failed: true}
		return tea.Batch(m.open(nil), m.awaitProtocolError())
	}
	m.say("the worker wrote a line that was not asked for, so it was restarted")
	return m.reload(m.Source.Pack.Dir)
}

// followImports watches what the builder has turned out to import. While it is
// broken, its earlier imports stay watched, and so do the files beside them, since
// the cure may be in any of those.
func (m *model) followImports() tea.Cmd {
	if m.watcher == nil {
		return nil
	}
	imports := project.SourcePaths(m.Source)
	if m.renderErr != nil {
		for _, file := range imports {
			m.imports = append(m.imports, project.CodeBeside(file))
		}
	}
	for _, file := range imports {
		m.imports = append(m.imports, project.Literal(file))
	}
	slices.Sort(m.imports)
	m.imports = slices.Compact(m.imports)
	if len(m.imports) == m.importsWatched {
		return nil
	}
	m.importsWatched = len(m.imports)
	from, source, watcher, globs := m.project, m.Source, m.watcher, slices.Clone(m.imports)
	return inBackground(func() { watcher.Set(append(watched(from, source), globs...)) })
}
