package tui

import (
	"fmt"
	"math/bits"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

// BenchmarkKeyToFrame is a toggle, from the key to the frame that has the new
// text, its counts and its findings.
func BenchmarkKeyToFrame(b *testing.B) {
	d := drive(b, builtin("remoteclaw")).resize(160, 50)
	for b.Loop() {
		d.keys("c")
	}
}

// BenchmarkKeyToFrameOfABuilder is the same with forty toggles, in variants that the builder has mostly not run yet.
func BenchmarkKeyToFrameOfABuilder(b *testing.B) {
	var params, toggles, branches strings.Builder
	for i := range 40 {
		fmt.Fprintf(&params, "  f%d: {type: bool}\n", i)
		fmt.Fprintf(&toggles, "  f%d: {\"off\": {}, \"on\": {f%[1]d: true}}\n", i)
		fmt.Fprintf(&branches, "  p.f%d ? `## Part %[1]d\\n%s` : '',\n", i, strings.Repeat(fmt.Sprintf("Rule %d says to answer briefly. ", i), 8))
	}
	b.Chdir(b.TempDir())
	require.NoError(b, os.WriteFile("prompt.yaml", fmt.Appendf(nil, "version: 1\nruns: 200\nparams:\n%stoggles:\n%s", &params, &toggles), 0o600))
	require.NoError(b, os.WriteFile("a.mjs", fmt.Appendf(nil, "export default (p) => ['Help them.',\n%s];", &branches), 0o600))
	d, presses := drive(b, &project.Project{Builder: "a.mjs"}).resize(160, 50).keys("w"), uint(0)
	for b.Loop() {
		presses++
		d.keys(strconv.Itoa(1 + bits.TrailingZeros(presses)%9)) // a Gray code, which goes through 512 variants
	}
}

// BenchmarkScroll is a page key and its frame. Nothing is wrapped ahead of time.
func BenchmarkScroll(b *testing.B) {
	for name, size := range map[string]int{"5KB": 5 << 10, "1MB": 1 << 20} {
		b.Run(name, func(b *testing.B) {
			var content strings.Builder
			for i := 0; content.Len() < size; i++ {
				fmt.Fprintf(&content, "## Part %d\n%s\n\n", i, strings.Repeat(fmt.Sprintf("Rule %d says to answer briefly. ", i), 12))
			}
			d, direction := drive(b, promptFile(content.String())).resize(160, 50), "pgdown"
			for b.Loop() {
				before := d.Reader.Top
				d.keys(direction)
				if d.Reader.Top == before {
					direction = map[string]string{"pgdown": "pgup", "pgup": "pgdown"}[direction]
				}
			}
		})
	}
}
