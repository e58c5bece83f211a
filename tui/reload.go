package tui

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/watch"
)

func (m *model) awaitChange() tea.Cmd {
	if m.watcher == nil {
		return nil
	}
	ctx, changed := m.jobs.ctx, m.watcher.Changed
	return func() tea.Msg {
		select {
		case <-changed:
			return outcome(func(m *model) tea.Cmd { return tea.Batch(m.reload(m.source.Pack.Dir), m.awaitChange()) })
		case <-ctx.Done():
			return nil
		}
	}
}

// reload reads the pack in dir again, and all other input. With no dir the pack
// stays. A fault keeps the last good preview.
func (m *model) reload(dir string) tea.Cmd {
	config, last, watcher := m.config, m.source, m.watcher
	return m.jobs.start(&m.jobs.load, func(ctx context.Context) outcome {
		source, err := loadAgain(config, last.Pack, dir)
		if watcher != nil && ctx.Err() == nil {
			globs := watched(config, last)
			if err == nil {
				globs = watched(config, source)
			} else if dir != "" {
				globs = append(globs, watch.Literal(dir)+"/**") // the cure may be any new file
			}
			if watcher.Set(globs) {
				source, err = loadAgain(config, last.Pack, dir)
			}
		}
		return func(m *model) tea.Cmd {
			m.loadErr = err
			if err != nil {
				return nil
			}
			m.source, m.variant = source, fitted(m.variant, source)
			return tea.Batch(m.render(), m.check())
		}
	})
}

func loadAgain(config Config, pack *builder.Pack, dir string) (source builder.Source, err error) {
	if dir != "" {
		if pack, err = builder.Load(dir); err != nil {
			return source, err
		}
	}
	if err := lint.Validate(pack); err != nil {
		return source, err
	}
	source, err = config.Reload(pack)
	source.Set = nil
	return source, err
}

// watched returns the globs whose files can change what is shown.
func watched(config Config, source builder.Source) []string {
	globs, files := slices.Clone(config.Globs), slices.Clone(config.Files)
	for i, file := range source.Pack.Files {
		if !text.OnDisk(file.Name) {
			continue
		}
		files = append(files, file.Name)
		if i > 0 && source.Program == nil { // a program may write beside them
			globs = append(globs, watch.Literal(path.Dir(file.Name))+"/*"+path.Ext(file.Name))
		}
	}
	for _, folder := range config.SkillFolders {
		globs = append(globs, watch.Literal(folder)+"/*/SKILL.md")
	}
	for _, file := range source.Pack.Inputs.Files {
		files = append(files, file.Source.Name)
	}
	if snapshot := source.Pack.Inputs.Skills; snapshot != nil && len(config.SkillFolders) == 0 {
		for _, skill := range snapshot.Skills { // the pack's own samples
			files = append(files, skill.At.File.Name)
		}
	}
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return !text.OnDisk(name) }) {
		globs = append(globs, watch.Literal(file))
		if target, err := filepath.EvalSymlinks(file); err == nil {
			globs = append(globs, watch.Literal(target))
		}
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}
