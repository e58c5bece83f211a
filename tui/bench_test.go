package tui

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkKeyToFrame is a toggle, from the key to the frame that has the new
// text, its counts and its findings.
func BenchmarkKeyToFrame(b *testing.B) {
	d := drive(b, builtin("remoteclaw")).resize(160, 50)
	for b.Loop() {
		d.keys("c")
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
