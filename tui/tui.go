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

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/turn"
	"github.com/remoteclaw/promptscope/tui/internal/quietstart"
	"github.com/remoteclaw/promptscope/tui/internal/watch"
)

func init() { quietstart.Restore() }

// Config is what the previewer shows, and how it gets it again.
type Config struct {
	// Source is shown first. Its Set is where the toggles start.
	Source builder.Source
	// Reload reads every input again, and returns the source for a pack. It may
	// be called from several goroutines.
	Reload func(*builder.Pack) (builder.Source, error)
	// More to reload on than the pack's own files: files, patterns, and folders of skills.
	Files, Globs, SkillFolders []string
	// Turn gathers all of a turn but its system prompt.
	Turn func(builder.Source) (turn.Request, error)
	// Encoding is the one to start with.
	Encoding string
	// Command words the render command for a state of the previewer. Edits are
	// values typed into it.
	Command func(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string
}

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
		m.watcher.Set(watched(config, config.Source))
	}
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithAltScreen(), tea.WithMouseCellMotion()).Run()
	interrupted := ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted)
	stop()
	if config.Source.Program != nil {
		m.jobs.wait() // so that no child outlives the previewer
	}
	if interrupted {
		return context.Canceled
	}
	return err
}
