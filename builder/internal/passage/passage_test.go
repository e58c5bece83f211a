package passage

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
		file := filepath.Join(dir, "a.ts")
		require.NoError(t, os.WriteFile(file, []byte(source), 0o600))
		s := NewSources(dir, dir, nil)
		if _, _, err := s.Bundle(file, func(same string) string { return same }); err != nil {
			return
		}
		s.Parameters()
		s.Enter(file, "default")
		reach := s.Place(&Run{Text: "one two"})
		for _, gap := range reach.Gaps() {
			require.NotEmpty(t, gap.Text.Text)
		}
		for _, p := range reach.All {
			s.Clues(nil).Deciding(p)
			require.LessOrEqual(t, p.At().Offset, len(p.At().File.Text))
		}
	})
}
