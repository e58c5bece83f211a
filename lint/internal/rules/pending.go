package rules

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

// endsInStartOf reports whether s ends with an incomplete phrase that starts before an offset.
func endsInStartOf(s, phrase string, before int) bool {
	for start := max(0, len(s)-len(phrase)+1); start < min(before, len(s)); start++ {
		if strings.HasPrefix(phrase, s[start:]) {
			return true
		}
	}
	return false
}

// A partialPattern tells whether more text could complete a match, which package
// regexp cannot. It takes every anchor to hold, so it errs towards yes.
type partialPattern struct{ program *syntax.Prog }

func newPartialPattern(pattern *regexp.Regexp) partialPattern {
	parsed, _ := syntax.Parse(pattern.String(), syntax.Perl) // it has been compiled before
	program, _ := syntax.Compile(parsed.Simplify())
	return partialPattern{program}
}

// pending reports whether a match that starts before an offset is still under way at the end of s.
func (p partialPattern) pending(s string, before int) bool {
	var current, next []uint32
	seen := make([]bool, len(p.program.Inst))
	var add func(pc uint32)
	add = func(pc uint32) {
		if seen[pc] {
			return
		}
		seen[pc] = true
		switch inst := p.program.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			add(inst.Out)
			add(inst.Arg)
		case syntax.InstCapture, syntax.InstEmptyWidth, syntax.InstNop:
			add(inst.Out)
		case syntax.InstMatch, syntax.InstFail:
		default:
			next = append(next, pc)
		}
	}
	for offset, r := range s {
		if offset < before {
			add(uint32(p.program.Start))
		}
		current, next = next, current[:0]
		clear(seen)
		for _, pc := range current {
			if inst := &p.program.Inst[pc]; inst.MatchRune(r) {
				add(inst.Out)
			}
		}
	}
	return len(next) > 0
}
