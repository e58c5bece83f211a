package lint

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// waiversFor returns those that fit a finding.
func (r *run) waiversFor(f Finding) (fitting []*builder.Waiver) {
	for i := range r.source.Pack.Waivers {
		if waiver := &r.source.Pack.Waivers[i]; waiver.Rule == f.Rule && fits(waiver, f) {
			fitting = append(fitting, waiver)
		}
	}
	return fitting
}

func fits(w *builder.Waiver, f Finding) bool {
	start, end := f.At.LineBounds()
	whole, _ := filepath.Abs(f.At.File.Name) // lint may run in a folder below the one that the waiver was written in
	return (w.File == "" || strings.HasSuffix(filepath.ToSlash(whole), "/"+strings.TrimLeft(path.Clean(w.File), "./")) || strings.HasSuffix("/"+f.At.File.Name, "/"+path.Clean(w.File))) &&
		(w.Line == 0 || w.Line == f.At.Line()) &&
		(strings.Contains(f.At.File.Text[start:end], w.Match) || strings.Contains(f.Message, w.Match))
}

// overlaps reports whether a waiver's match stands on the finding's own text.
func overlaps(w *builder.Waiver, f Finding) bool {
	start, end := f.At.LineBounds()
	start, end = max(start, f.At.Offset-len(w.Match)+1), min(end, f.At.Offset+max(1, f.length)+len(w.Match)-1)
	return w.Match != "" && start <= end && strings.Contains(f.At.File.Text[start:end], w.Match)
}

// settleWaivers decides on the findings that a waiver fits. Where its match overlaps
// some findings of a line, it is about those, and excuses no other.
func (r *run) settleWaivers() {
	type onLine struct {
		waiver *builder.Waiver
		file   *text.File
		line   int
	}
	r.settleUnreached()
	aimed := map[onLine]bool{}
	for _, f := range r.waivable {
		for _, waiver := range r.waiversFor(f) {
			if overlaps(waiver, f) {
				aimed[onLine{waiver, f.At.File, f.At.Line()}] = true
			}
		}
	}
	for _, f := range r.waivable {
		excused := false
		for _, waiver := range r.waiversFor(f) {
			if overlaps(waiver, f) || !aimed[onLine{waiver, f.At.File, f.At.Line()}] {
				r.waiversUsed[waiver], excused = true, true
			}
		}
		if excused {
			r.result.Waived++
		} else {
			r.collectors[f.Rule].keep(f)
		}
	}
	r.waivable = nil
}

// settleUnreached gives each waiver one branch, first the one whose text it has exactly, so
// that it cannot excuse a new branch that starts with the same words. The unseen list has the rest.
func (r *run) settleUnreached() {
	for _, exactly := range []bool{true, false} {
		r.waivable = slices.DeleteFunc(r.waivable, func(f Finding) bool { return f.unseen != nil && r.waiveBranch(f, exactly) })
	}
	r.waivable = slices.DeleteFunc(r.waivable, func(f Finding) bool {
		r.result.Unseen = append(r.result.Unseen, f.unseen...)
		if f.listed {
			r.listed = append(r.listed, f.unseen...)
		} else if f.unseen != nil {
			r.collectors[f.Rule].keep(f)
		}
		return f.unseen != nil
	})
}

func (r *run) waiveBranch(f Finding, exactly bool) bool {
	for _, waiver := range r.waiversFor(f) {
		if !r.waiversUsed[waiver] && (waiver.Match == f.excerpt || !exactly) {
			r.waiversUsed[waiver] = true
			r.result.Waived++
			return true
		}
	}
	return false
}

// idleWaivers returns those for a rule that ran, which have excused nothing.
func (r *run) idleWaivers() (idle []*builder.Waiver) {
	r.settleWaivers()
	for i := range r.source.Pack.Waivers {
		if waiver := &r.source.Pack.Waivers[i]; r.collectors[waiver.Rule] != nil && !r.waiversUsed[waiver] {
			idle = append(idle, waiver)
		}
	}
	return idle
}
