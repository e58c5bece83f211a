// Package tui is the previewer: a Bubble Tea program that shows a prompt section
// by section, and follows its files as they change.
package tui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/quietstart"
	"github.com/remoteclaw/promptscope/tui/internal/watch"
)

func init() { quietstart.Restore() }

// Run shows the previewer on the terminal until the user quits.
func Run(ctx context.Context, config Config) error {
	// Bubble Tea restores the terminal on SIGINT and SIGTERM, but not on these.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	m, err := newModel(ctx, config, newTheme(os.Stdout, os.Getenv), os.Stdout)
	if err != nil {
		return err
	}
	if m.watcher, err = watch.New(); err != nil {
		m.notice = "live reload is off: " + err.Error()
	} else {
		defer m.watcher.Close()
		m.watcher.Set(watched(m.origin, config.Source))
	}
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithMouseCellMotion()).Run()
	interrupted := ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted)
	stop()
	if config.Source.Can().RunCode {
		m.jobs.wait() // so that no child outlives the previewer
	}
	if interrupted {
		return context.Canceled
	}
	return err
}
