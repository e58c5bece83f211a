package tui

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// A driver plays Bubble Tea's part, and runs slow work only when told to.
type driver struct {
	*model
	t        testing.TB
	pending  []tea.Cmd
	terminal *strings.Builder
}

// drive opens a project and wires it to the previewer as the command does.
func drive(t testing.TB, p *project.Project, env ...string) *driver {
	t.Helper()
	d := &driver{t: t, terminal: &strings.Builder{}}
	p.Window, p.Timeout = cmp.Or(p.Window, 128_000), time.Minute
	source, err := p.Open()
	require.NoError(t, err)
	t.Cleanup(p.Close)
	config := Config{Source: source, Project: p, Encoding: "o200k_base"}
	getenv := func(name string) string {
		if len(env) > 0 && env[0] == name {
			return "1"
		}
		return ""
	}
	d.model, err = newModel(t.Context(), config, panes.NewTheme(d.terminal, getenv), d.terminal)
	require.NoError(t, err)
	d.pending = []tea.Cmd{d.begin()}
	return d.settle()
}

func builtin(name string) *project.Project { return &project.Project{Pack: name} }

func stdin(content string) *project.Stdin { return &project.Stdin{Stream: strings.NewReader(content)} }

func promptFile(content string) *project.Project {
	return &project.Project{Pack: "remoteclaw", File: "-", Stdin: stdin(content)}
}

// copyOf moves to a new folder with a copy of a built-in pack in it, and changes.
func copyOf(t *testing.T, name string, appended map[string]string) *project.Project {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, builder.Init(".", name))
	for file, more := range appended {
		appendTo(t, file, more)
	}
	return &project.Project{}
}

func appendTo(t *testing.T, file, more string) {
	t.Helper()
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, append(content, more...), 0o600))
}

func (d *driver) send(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		d.pending = append(d.pending, batch...)
	} else if _, cmd := d.Update(msg); cmd != nil {
		d.pending = append(d.pending, cmd)
	}
}

// finish runs one pending command.
func (d *driver) finish(i int) {
	cmd := d.pending[i]
	d.pending = append(d.pending[:i], d.pending[i+1:]...)
	d.send(cmd())
}

func (d *driver) settle() *driver {
	for len(d.pending) > 0 {
		d.finish(0)
	}
	d.View()
	return d
}

var namedKeys = map[string]tea.KeyType{
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "enter": tea.KeyEnter, "esc": tea.KeyEsc,
	"tab": tea.KeyTab, "shift+tab": tea.KeyShiftTab, "pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "home": tea.KeyHome, "end": tea.KeyEnd,
	"backspace": tea.KeyBackspace, "ctrl+r": tea.KeyCtrlR, "ctrl+u": tea.KeyCtrlU, "ctrl+d": tea.KeyCtrlD, "ctrl+b": tea.KeyCtrlB,
	"ctrl+f": tea.KeyCtrlF, "ctrl+c": tea.KeyCtrlC, "ctrl+t": tea.KeyCtrlT,
}

func keyMsg(name string) tea.KeyMsg {
	if named, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: named}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keys presses each key, or types each text, and lets all work finish in between.
func (d *driver) keys(names ...string) *driver {
	for _, name := range names {
		d.send(keyMsg(name))
		d.settle()
	}
	return d
}

func (d *driver) resize(width, height int) *driver {
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	return d
}

func (d *driver) saved() *driver {
	d.pending = append(d.pending, d.reload(d.Source.Pack.Dir))
	return d.settle()
}

func (d *driver) screen() string { return ansi.Strip(d.View()) }

// sees checks the screen against regular expressions.
func (d *driver) sees(patterns ...string) *driver {
	d.t.Helper()
	for _, pattern := range patterns {
		assert.Regexp(d.t, pattern, d.screen())
	}
	return d
}

func (d *driver) seesNo(pattern string) *driver {
	d.t.Helper()
	assert.NotRegexp(d.t, pattern, d.screen())
	return d
}
