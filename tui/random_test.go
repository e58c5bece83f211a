package tui

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
)

const awkward = "\n日本語の長い文章です、折り返しを試します。ภาษาไทยน้ำที่ไม่มีช่องว่างเลยสักนิด 👩\u200d👩\u200d👧🇯🇵\ta -b - c \x1b[2J\x1b]0;x\a\u202e OpenClaw\n\n"

var styling = regexp.MustCompile(`\x1b\[[\d;]*m`)

func TestRandomKeysAndSizes(t *testing.T) {
	keys := []string{"日", "backspace", "esc", "esc", "enter"}
	for _, group := range keyGroups() {
		for _, action := range group.actions {
			keys = append(keys, action.Keys()...)
		}
	}
	// Packs are copies, so that no random key gets to name a folder for init.
	sources := map[string]func(*testing.T) *project.Project{
		"file": func(*testing.T) *project.Project {
			return promptFile("# 見出し\x1b[31m" + awkward + "# B" + awkward)
		},
		"blank": func(*testing.T) *project.Project { return promptFile(`{"system": [{"type": "text", "text": ""}]}`) },
	}
	for _, name := range builder.Builtins() {
		sources[name] = func(t *testing.T) *project.Project {
			return copyOf(t, name, map[string]string{"sections/identity.md": awkward})
		}
	}
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			d, rng := drive(t, source(t)), rand.New(rand.NewPCG(7, uint64(len(name))))
			for step := range 1500 {
				switch roll := rng.IntN(20); {
				case roll < 2:
					d.resize(1+rng.IntN([]int{4, 40, 200}[rng.IntN(3)]), 1+rng.IntN([]int{8, 60}[rng.IntN(2)]))
				case roll < 4:
					d.send(tea.MouseMsg{X: rng.IntN(d.Width), Y: rng.IntN(d.Height), Button: tea.MouseButton(1 + rng.IntN(5))})
				case roll < 9 && len(d.pending) > 0:
					d.finish(rng.IntN(len(d.pending)))
				default:
					d.send(keyMsg(keys[rng.IntN(len(keys))]))
				}
				rows := strings.Split(d.View(), "\n")
				require.Len(t, rows, d.Height, "step %d", step)
				for _, row := range rows {
					require.LessOrEqual(t, ansi.StringWidth(row), d.Width, "step %d: %q", step, row)
					plain := styling.ReplaceAllString(row, "")
					require.Equal(t, text.Inline(plain), plain, "step %d", step)
				}
			}
		})
	}
}
