package tui

import (
	"cmp"
	"context"
	"errors"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// A Listed is a prompt of a repository.
type Listed struct {
	Name  string
	Check func(context.Context) (*lint.Result, error)
	Open  func() (Config, error)
}

// RunList shows some prompts with their verdicts. Enter previews one, and leaving that returns to the list.
func RunList(ctx context.Context, prompts []Listed) error {
	l := &list{prompts: prompts, rows: make([]report.Linted, len(prompts))}
	for i, prompt := range prompts {
		l.rows[i].Name = prompt.Name
	}
	ctx, release := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer release()
	for {
		checking, stop := context.WithCancel(ctx)
		l.ctx, l.chosen = checking, false
		_, err := tea.NewProgram(l, tea.WithAltScreen(), tea.WithContext(ctx)).Run()
		stop()
		l.checks.wait() // so that no command outlives the list
		if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
			return context.Canceled
		} else if err != nil || !l.chosen {
			return err
		}
		config, err := prompts[l.at].Open()
		if l.rows[l.at].Result, l.rows[l.at].Err = nil, err; err != nil {
			continue
		}
		err = Run(ctx, config)
		if config.Project.Close(); err != nil {
			return err
		}
	}
}

type list struct {
	ctx               context.Context
	prompts           []Listed
	rows              []report.Linted
	at, width, height int
	chosen            bool
	checks            activity
}

type checkedMsg struct {
	row    int
	result *lint.Result
	err    error
}

// Init checks each prompt that has no verdict, as one that may have been edited has not.
func (l *list) Init() tea.Cmd {
	var checks []tea.Cmd
	for i, row := range l.rows {
		if ctx := l.ctx; row.Result == nil && row.Err == nil {
			checks = append(checks, func() tea.Msg {
				l.checks.RLock()
				defer l.checks.RUnlock()
				if ctx.Err() != nil {
					return nil
				}
				result, err := l.prompts[i].Check(ctx)
				return checkedMsg{i, result, err}
			})
		}
	}
	return tea.Batch(checks...)
}

func (l *list) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case checkedMsg:
		l.rows[msg.row].Result, l.rows[msg.row].Err = msg.result, msg.err
	case tea.WindowSizeMsg:
		l.width, l.height = msg.Width, msg.Height
	case tea.KeyMsg:
		switch l.chosen = key.Matches(msg, panes.KeyAccept); {
		case key.Matches(msg, panes.KeyAccept, panes.KeyQuit, panes.KeyAbort):
			return l, tea.Quit
		case key.Matches(msg, panes.KeyUp):
			l.at = max(0, l.at-1)
		case key.Matches(msg, panes.KeyDown):
			l.at = min(len(l.rows)-1, l.at+1)
		}
	}
	return l, nil
}

func (l *list) View() string {
	lines, strong := strings.Split(Overview(l.rows), "\n"), lipgloss.NewStyle().Bold(true)
	screen := []string{" " + strong.Render("promptscope") + "  " + text.Plural(len(l.rows), "prompt"), "", "  " + lines[0]}
	from, to := layout.Window(len(l.rows), l.at, max(1, l.height-9))
	for i := from; i < to; i++ {
		if i == l.at {
			screen = append(screen, strong.Render(" ▸"+lines[i+1]))
		} else {
			screen = append(screen, "  "+lines[i+1])
		}
	}
	if err := l.rows[l.at].Err; err != nil {
		screen = append(append(screen, ""), layout.Wrap(" "+text.Inline(lint.Mask(err.Error())), max(1, l.width))...)
	}
	screen = append(layout.Rows(screen, max(0, l.height-1)), " "+help.New().ShortHelpView([]key.Binding{panes.Arrows("prompt"), panes.As(panes.KeyAccept, "preview it"), panes.KeyQuit}))
	for i := range screen {
		screen[i] = layout.Clip(screen[i], l.width)
	}
	return strings.Join(screen, "\n")
}

// Overview is a table of prompts, each with its verdict and its tightest budget.
func Overview(prompts []report.Linted) string {
	t := table.New("lllrl", "prompt", "lint", "tightest budget", "used", "")
	for _, p := range prompts {
		verdict, budget := "checking…", []string{"", "", ""}
		switch r := p.Result; {
		case p.Err != nil:
			verdict = "✗ could not run"
		case r == nil:
		case r.Count(lint.Error) > 0:
			verdict = "✗ " + text.Plural(r.Count(lint.Error), "error")
		case len(r.Findings) > 0:
			verdict = "! " + text.Plural(len(r.Findings), "warning")
		default:
			verdict = "✓ ok"
		}
		if p.Result != nil && len(p.Result.Budgets) > 0 {
			g := slices.MaxFunc(p.Result.Budgets, func(a, b lint.BudgetResult) int { return cmp.Compare(a.Gauge().Share(), b.Gauge().Share()) }).Gauge()
			budget = []string{g.ID + " (" + g.UnitName() + ")", table.Percent(g.Share()), g.Margin()}
		}
		t.Add(append([]string{p.Name, verdict}, budget...)...)
	}
	return strings.TrimRight(t.Text(""), "\n")
}
