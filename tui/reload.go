package tui

import (
	"context"
	"path/filepath"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

func (m *model) awaitChange() tea.Cmd {
	if m.watcher == nil {
		return nil
	}
	ctx, changed := m.jobs.ctx, m.watcher.Changed
	return func() tea.Msg {
		select {
		case <-changed:
			return outcome(func(m *model) tea.Cmd {
				m.restarts = 0
				return tea.Batch(m.reload(m.Source.Pack.Dir), m.awaitChange())
			})
		case <-ctx.Done():
			return nil
		}
	}
}

// reload reads the pack in dir again, and all other input. With no dir the pack
// stays. A fault keeps the last good preview.
func (m *model) reload(dir string) tea.Cmd {
	from, last, watcher := m.project, m.Source, m.watcher
	imports := slices.Clone(m.imports)
	return m.jobs.start(&m.jobs.load, func(ctx context.Context) outcome {
		source, err := loadAgain(from, last.Pack, dir)
		if watcher != nil && ctx.Err() == nil {
			globs := watched(from, last)
			if err == nil {
				globs = watched(from, source)
			} else if dir != "" {
				globs = append(globs, project.Literal(dir)+"/**") // the cure may be any new file
			}
			if watcher.Set(append(globs, imports...)) {
				release(from, source, last)
				source, err = loadAgain(from, last.Pack, dir)
			}
		}
		if ctx.Err() != nil { // a later save has overtaken this one
			release(from, source, last)
		}
		return func(m *model) tea.Cmd {
			m.loadErr = err
			if err != nil {
				return nil
			}
			old := m.Source
			source = source.WithSentOf(old) // a save runs no command
			m.Source, m.Variant = source, panes.Fitted(m.Variant, source)
			if m.awaitsRequests() {
				return nil
			}
			freeOld := inBackground(func() { release(from, old, source) })
			return tea.Batch(m.render(), m.check(), m.awaitProtocolError(), freeOld)
		}
	})
}

// release frees a source's processes, unless the source that stays has the same ones.
func release(from *project.Project, gone, staying builder.Source) {
	if gone.Files != staying.Files {
		from.Release(gone)
	}
}

func loadAgain(from *project.Project, pack *builder.Pack, dir string) (source builder.Source, err error) {
	if dir != "" {
		if pack, err = builder.Load(dir); err != nil {
			return source, err
		}
	}
	if err := lint.Validate(pack); err != nil {
		return source, err
	}
	source, err = from.Reopen(pack)
	source.Set = nil
	return source, err
}

// watched returns the globs whose files can change what is shown.
func watched(from *project.Project, source builder.Source) []string {
	files, globs := from.Watched(source)
	for _, file := range files {
		globs = append(globs, project.Literal(file))
		if target, err := filepath.EvalSymlinks(file); err == nil {
			globs = append(globs, project.Literal(target))
		}
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}
