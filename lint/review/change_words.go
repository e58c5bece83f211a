package review

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/rivo/uniseg"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A maskedLine is compared as it is written, and shown as it is masked. Offsets are the same in both.
type maskedLine struct {
	text.Traced
	masked string
	// starts has the offset of each word, and then the line's end. A secret is one word.
	starts []int
}

func newMaskedLine(line text.Traced, masked string) *maskedLine {
	l := &maskedLine{Traced: line, masked: masked}
	at, afterSecret := 0, false
	for _, word := range splitWords(line.Text) {
		isSecret := l.hasSecret(at, at+len(word))
		if !isSecret || !afterSecret {
			l.starts = append(l.starts, at)
		}
		at, afterSecret = at+len(word), isSecret
	}
	l.starts = append(l.starts, at)
	return l
}

// splitWords cuts at Unicode's word boundaries, so a script without spaces is cut at each char.
func splitWords(s string) (words []string) {
	for state := -1; s != ""; {
		var word string
		word, s, state = uniseg.FirstWordInString(s, state)
		words = append(words, word)
	}
	return words
}

func (l *maskedLine) hasSecret(start, end int) bool { return l.Text[start:end] != l.masked[start:end] }

func (l *maskedLine) words() (words []string) {
	for i, end := range l.starts[1:] {
		words = append(words, l.Text[l.starts[i]:end])
	}
	return words
}

// likeness is the share of two lines that they have in common, from 0 to 1. All secrets are alike.
func likeness(a, b *maskedLine) float64 {
	var sizes [2]map[string]int
	total, shared := 0, 0
	for side, line := range []*maskedLine{a, b} {
		sizes[side] = map[string]int{}
		for i, word := range line.words() {
			if line.hasSecret(line.starts[i], line.starts[i+1]) {
				word = "*"
			}
			size := len(strings.TrimSpace(word))
			sizes[side][word] += size
			total += size
		}
	}
	for word, size := range sizes[0] {
		shared += min(size, sizes[1][word])
	}
	return float64(2*shared) / float64(max(1, total))
}

// A linePair is an old line and the new one that it has become. One of them may be nil.
type linePair [2]*maskedLine

// pairLines sets each old line beside the likest of the next new ones, if that is like enough to be its edit.
func pairLines(before, after []*maskedLine) (pairs []linePair) {
	const lookahead, likeEnough = 16, 0.3
	for i, old := range before {
		best, most := -1, likeEnough
		for j, line := range after[:min(lookahead, len(after))] {
			like := likeness(old, line)
			if like > most && (i+1 == len(before) || like >= likeness(before[i+1], line)) {
				best, most = j, like
			}
		}
		if best < 0 {
			pairs = append(pairs, linePair{old, nil})
			continue
		}
		for _, line := range after[:best] {
			pairs = append(pairs, linePair{nil, line})
		}
		pairs, after = append(pairs, linePair{old, after[best]}), after[best+1:]
	}
	for _, line := range after {
		pairs = append(pairs, linePair{nil, line})
	}
	return pairs
}

func (p linePair) status() string {
	switch {
	case p[0] == nil:
		return added
	case p[1] == nil:
		return removed
	}
	return changed
}

// side is the one that a change is placed in: the new one, but for a removal.
func (p linePair) side() int {
	if p[1] == nil {
		return 0
	}
	return 1
}

// A wordEdit has the bytes that differ on each side.
type wordEdit [2]struct{ start, end int }

// edits lists the runs of words that differ. Two with only blanks between them are one.
func (p linePair) edits() (edits []wordEdit) {
	if p.status() != changed {
		var whole wordEdit
		whole[p.side()].end = len(p[p.side()].Text)
		return []wordEdit{whole}
	}
	for _, d := range lcs.DiffLines(p[0].words(), p[1].words()) {
		edit := wordEdit{{p[0].starts[d.Start], p[0].starts[d.End]}, {p[1].starts[d.ReplStart], p[1].starts[d.ReplEnd]}}
		if last := len(edits) - 1; last >= 0 && strings.TrimSpace(p[1].Text[edits[last][1].end:edit[1].start]) == "" {
			edits[last][0].end, edits[last][1].end = edit[0].end, edit[1].end
		} else {
			edits = append(edits, edit)
		}
	}
	return edits
}

// mark returns the line with its edits in place, and whether one of them replaces a secret with another.
func (p linePair) mark(edits []wordEdit) (line ChangedLine, secret bool) {
	if p.status() != changed {
		return ChangedLine{{p.status(), p[p.side()].masked}}, false
	}
	at := 0
	for _, edit := range edits {
		old, now := edit[0], edit[1]
		line = append(line,
			Span{kept, shorten(p[1].masked[at:now.start], at > 0, true)},
			Span{removed, p[0].masked[old.start:old.end]},
			Span{added, p[1].masked[now.start:now.end]})
		at, secret = now.end, secret || p[0].hasSecret(old.start, old.end) && p[1].hasSecret(now.start, now.end)
	}
	line = append(line, Span{kept, shorten(p[1].masked[at:], true, false)})
	return slices.DeleteFunc(line, func(s Span) bool { return s.Text == "" }), secret
}

// shorten keeps of a long stretch the words at its start, at its end, or both.
func shorten(s string, keepStart, keepEnd bool) string {
	const context, worthCutting = 40, 20
	fitting := func(words []string, keep bool) (n int) {
		for width := 0; keep && n < len(words); n++ {
			if width += uniseg.StringWidth(words[n]); width > context {
				break
			}
		}
		return n
	}
	words := splitWords(s)
	backward := slices.Clone(words)
	slices.Reverse(backward)
	from, to := fitting(words, keepStart), len(words)-fitting(backward, keepEnd)
	if from >= to || uniseg.StringWidth(strings.Join(words[from:to], "")) < worthCutting {
		return s
	}
	return strings.Join(words[:from], "") + "…" + strings.Join(words[to:], "")
}
