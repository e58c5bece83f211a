package lint

import (
	"path"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
)

// waive reports whether a waiver excuses the finding.
func (r *run) waive(f Finding) bool {
	waived := false
	for i := range r.source.Pack.Waivers {
		if waiver := &r.source.Pack.Waivers[i]; waiver.Rule == f.Rule && fits(waiver, f) {
			r.waiversUsed[waiver], waived = true, true
		}
	}
	return waived
}

func fits(w *builder.Waiver, f Finding) bool {
	start, end := f.At.LineBounds()
	return (w.File == "" || strings.HasSuffix("/"+f.At.File.Name, "/"+path.Clean(w.File))) &&
		(w.Line == 0 || w.Line == f.At.Line()) &&
		(strings.Contains(f.At.File.Text[start:end], w.Match) || strings.Contains(f.Message, w.Match))
}

// idleWaivers returns those for a rule that ran, which have excused nothing.
func (r *run) idleWaivers() (idle []*builder.Waiver) {
	for i := range r.source.Pack.Waivers {
		if waiver := &r.source.Pack.Waivers[i]; r.ran[waiver.Rule] && !r.waiversUsed[waiver] {
			idle = append(idle, waiver)
		}
	}
	return idle
}
