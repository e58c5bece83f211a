// Package tui is the previewer: a Bubble Tea program that shows a prompt section
// by section, and follows its files as they change.
package tui

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/panes"
	"github.com/remoteclaw/promptscope/tui/internal/quietstart"
	"github.com/remoteclaw/promptscope/tui/internal/watch"
)

func init() { quietstart.Restore() }

// Run shows the previewer on the terminal until the user quits. After a signal it
// returns context.Canceled.
func Run(ctx context.Context, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newModel(ctx, config, panes.NewTheme(os.Stdout, os.Getenv), os.Stdout)
	if err != nil {
		return err
	}
	if m.watcher, err = watch.New(); err != nil {
		m.notice = "live reload is off: " + err.Error()
	} else {
		defer m.watcher.Close()
		m.watcher.Set(watched(m.project, config.Source))
	}
	// Bubble Tea would take SIGTERM for a plain quit, and miss it while the editor is open.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	go func() {
		for ctx.Err() == nil {
			select {
			case got := <-signals:
				if fromKeyboard := got == os.Interrupt || got == syscall.SIGQUIT; !fromKeyboard || !m.editing.Load() {
					stop()
				}
			case <-ctx.Done():
			}
		}
	}()
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithAltScreen(), tea.WithMouseCellMotion()).Run()
	interrupted := ctx.Err() != nil
	stop()
	if config.Project.RunsCode() {
		m.jobs.active.wait() // so that no child outlives the previewer
	}
	if interrupted {
		return context.Canceled
	}
	return err
}
