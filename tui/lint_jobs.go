package tui

import (
	"cmp"
	"context"
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

func (m *model) check() tea.Cmd {
	source, progress := m.Source, m.Checks.Progress
	options := m.lint
	options.Counter, options.Progress = panes.NewCounter(m.Encoding), func(done, total int) {
		select {
		case progress <- panes.ProgressMsg{Done: done, Total: total}:
		default:
		}
	}
	if source.Params != nil {
		source.Set = m.pinnedAtStart
	}
	m.Checks.Runs, m.Checks.Running = panes.ProgressMsg{}, true
	return m.jobs.start(&m.jobs.lint, func(ctx context.Context) outcome {
		result, err := lint.Run(ctx, options, source)
		return func(m *model) tea.Cmd {
			m.Checks.Result, m.Checks.Err, m.Checks.Running = result, err, false
			follow := tea.Batch(m.followImports(), m.lookForSaves()) // lint has placed the text of every variant
			if !m.Checks.WantWorst {
				return follow
			}
			m.Checks.WantWorst, m.notice = false, ""
			return tea.Batch(follow, m.jumpToWorst())
		}
	})
}

func (m *model) awaitProgress() tea.Cmd {
	ctx, progress := m.jobs.ctx, m.Checks.Progress
	return func() tea.Msg {
		select {
		case msg := <-progress:
			return msg
		case <-ctx.Done():
			return nil
		}
	}
}

// markFindings lints the shown variant alone, which gives exact places in its text.
func (m *model) markFindings() tea.Cmd {
	shown := m.Shown
	source := shown.Source
	source.Set = builder.Variant{}
	for _, choice := range source.Pack.Choices {
		source.Set[choice.Name] = choice.Options[0]
	}
	maps.Copy(source.Set, shown.Variant)
	// The rule unstable starts a process, which is too much for each key unless the whole lint has found something.
	const unstable = "unstable"
	if !slices.ContainsFunc(cmp.Or(m.Checks.Result, &lint.Result{}).Findings, func(f lint.Finding) bool { return f.Rule == unstable }) {
		source.Pack = new(*source.Pack)
		source.Pack.Rules = append([]builder.RuleSetting{{Rule: unstable, Severity: string(lint.Off)}}, source.Pack.Rules...)
	}
	options := m.lint
	options.Counter = panes.NewCounter(shown.Encoding)
	return m.jobs.start(&m.jobs.marks, func(ctx context.Context) outcome {
		result, _ := lint.Run(ctx, options, source) // check reports the error
		findings := cmp.Or(result, &lint.Result{}).Findings
		return func(m *model) tea.Cmd {
			m.Here = findings
			m.Reader.Errors, m.Reader.Warnings = shown.Marks(findings, lint.Error), shown.Marks(findings, lint.Warning)
			return nil
		}
	})
}
