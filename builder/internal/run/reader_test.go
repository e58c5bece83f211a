package run

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
)

// Whatever a Python file holds, its reader lives on, and no passage is said to be where it is not.
func FuzzFollowingPython(f *testing.F) {
	if _, err := exec.LookPath("python3"); err != nil {
		f.Skip("there is no python3")
	}
	for _, seed := range []string{
		"def build(a, *b, c='one', **d):\n    x, y = f'é{a!r:>{c}} two', 'th' 'ree'\n    return x if a in ('p', 'q') else build(y) or '\\N{BELL}'",
		"class A(A):\n    b = [t for t in 'ab' if t]\n    def m(self): return self.m() % super().b\nbuild = A().m",
		"from . import *\n@build\nasync def build(m):\n    try: return {**m, 'k': lambda: '{% if a %}b{% endif %}'}[m]\n    except E: raise",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	file, files := filepath.Join(dir, "a.py"), &SourceFiles{}
	f.Cleanup(files.Close)
	f.Fuzz(func(t *testing.T, source string) {
		require.NoError(t, os.WriteFile(file, []byte(source), 0o600))
		s := find.NewSources(dir, dir, files.readPython)
		s.Enter(file, "build")
		run := &find.Run{Run: reach.Run{Text: "one two"}}
		for _, fault := range s.Report(&run.Run).Unknown {
			require.NotContains(t, fault.Cause, "Traceback")
		}
		for _, p := range s.Place(run) {
			s.Clues(nil).Deciding(p)
			require.LessOrEqual(t, p.At().Offset, len(p.At().File.Text))
		}
	})
}
