package find

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
)

func TestEachAlternativeOfAPatternHasAnExample(t *testing.T) {
	for pattern, want := range map[string][]string{
		`^(?:gpt-\d+|claude)\b`: {"gpt-1", "claude"},
		`(?i)qwen[^-]*-coder`:   {"qwen-coder"},
		`v\d{2}(?:-beta)?`:      {"v11"},
	} {
		assert.Equal(t, want, examplesOf(pattern))
		for _, example := range want {
			assert.Regexp(t, pattern, example)
		}
	}
	for _, pattern := range []string{`^https://a`, `^/etc/\w+`, `rm -rf \w`, `(?<=a)b`, `[^\x00-\x{10FFFF}]/;`} {
		assert.Empty(t, examplesOf(pattern), "no URL, path or command is made up: %s", pattern)
	}
}

// Whatever a builder holds, following it ends, and each passage is in its file.
func FuzzFollowingTypeScript(f *testing.F) {
	for _, seed := range []string{
		"const a = (x) => x ? `one ${a(x)}` : 'two'; export default (p) => a(p.q) + /a|b/.test(p.m)",
		"enum E { A = 'a', B } export namespace N { export const s = () => E.A } export default N.s",
		"class A extends A { #x = 'y'; m() { return this.#x + super.m() } } export default () => new A().m()",
		"exports.default = { f() { return this.f('{% if a %}b{% endif %}', `${arguments}.md`) } }.f",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, source string) {
		s, err := entered(t, dir, source)
		if err != nil {
			return
		}
		s.Signatures()
		run := &Run{Run: reach.Run{Text: "one two"}}
		for _, gap := range s.Report(&run.Run).Gaps {
			require.NotEmpty(t, gap.Text.Text)
		}
		for _, p := range s.Place(run) {
			s.Clues(nil).Deciding(p)
			require.LessOrEqual(t, p.At().Offset, len(p.At().File.Text))
		}
	})
}

// randomBuilder has passages that share most of their lines, and that fill each other's holes.
// It returns its source, one of its outputs, and the line of each passage that the output lacks.
func randomBuilder(r *rand.Rand) (source, output string, missing []int) {
	shared := []string{"Use", "the tool", "<example>", "</example>", "Read the file before you change it.", "Use the tool to search, and then read the file.", "model: done"}
	var write func(depth int, shown bool) (name, text string)
	write = func(depth int, shown bool) (name, text string) {
		var written string
		own, lines := r.IntN(3), 3+r.IntN(5)
		for i := range lines {
			line := shared[r.IntN(len(shared))]
			if i == own {
				line = fmt.Sprintf("Only rule %d says this.", r.Int())
			}
			if written, text = written+line+`\n`, text+line+"\n"; depth < 2 && r.IntN(4) == 0 {
				taken := r.IntN(2) == 0
				inner, innerText := write(depth+1, shown && taken)
				if written += fmt.Sprintf("${on.%s ? %[1]s : ''}", inner); taken {
					text += innerText
				}
			}
		}
		number := strings.Count(source, "\n") + 1
		if source += fmt.Sprintf("const p%d = `%s`;\n", number, written); !shown {
			missing = append(missing, number)
		}
		return fmt.Sprint("p", number), text
	}
	name, output := write(0, true)
	return source + "export default () => " + name, output, missing
}

func TestJustThePassagesThatShowAreReached(t *testing.T) {
	dir := t.TempDir()
	for seed := range uint64(200) {
		source, output, missing := randomBuilder(rand.New(rand.NewPCG(seed, 0)))
		s, err := entered(t, dir, source)
		require.NoError(t, err)
		var unreached []int
		for _, p := range s.Report(&reach.Run{Text: output}).Passages {
			if !p.Reached {
				unreached = append(unreached, p.At.Line())
			}
		}
		require.Equal(t, missing, unreached, "seed %d:\n%s\n%s", seed, source, output)
	}
}

func entered(t *testing.T, dir, source string) (*Sources, error) {
	t.Helper()
	file, s := filepath.Join(dir, "a.ts"), NewSources(dir, dir, nil)
	require.NoError(t, os.WriteFile(file, []byte(source), 0o600))
	_, _, err := s.Bundle(file, func(same string) string { return same })
	if err == nil {
		s.Enter(file, "default")
	}
	return s, err
}
