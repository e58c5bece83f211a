// Package secrets finds keys, tokens and passwords in text, and masks them.
package secrets

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A Secret is a byte range of a text.
type Secret struct {
	// Kind completes "this looks like".
	Kind string
	// Label is where the match starts; Start to End is the secret itself.
	Label, Start, End int
	// Tentative secrets come from a detector that does not fail a gate yet.
	Tentative bool
	// Variable names the environment variable that has this value, if one does.
	Variable string
}

// Find returns the secrets in s, in order and apart: those that have the shape or the label
// of one, and those of the environment. An invisible character in one hides neither it nor its rest.
func Find(s string) []Secret {
	visible, gaps := withoutInvisibles(s)
	found := slices.Concat(currentEnvironment().find(visible), findLabelled(visible), findInCatalogue(visible))
	// One key may match twice; the detector listed first knows it better.
	slices.SortStableFunc(found, func(a, b Secret) int { return a.Start - b.Start })
	apart := found[:0]
	for _, next := range found {
		last := len(apart) - 1
		if last < 0 || next.Start >= apart[last].End {
			apart = append(apart, next)
			continue
		}
		kept := &apart[last]
		if kept.Tentative && !next.Tentative || kept.Variable == "" && next.Variable != "" {
			kept.Kind, kept.Variable, kept.Tentative = next.Kind, next.Variable, false
			kept.Label = min(next.Label, kept.Start)
		}
		kept.End = max(kept.End, next.End)
	}
	for i := range apart {
		secret := &apart[i]
		secret.Label, secret.Start, secret.End = gaps.restore(secret.Label), gaps.restore(secret.Start), gaps.restore(secret.End-1)+1
	}
	return apart
}

// MayContinue reports whether more text on the line could complete a secret.
func MayContinue(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc(detectors, func(d detector) bool {
		return slices.ContainsFunc(d.keywords, func(keyword string) bool { return strings.Contains(line, keyword) })
	})
}

// gaps has, for each char that was taken out, its offset in what is left and the bytes taken so far.
type gaps [][2]int

func withoutInvisibles(s string) (string, gaps) {
	var out strings.Builder
	var removed gaps
	copied := 0
	for i, r := range s {
		if (r < ' ' || r >= 0x7f) && text.Invisible(r) && !unicode.IsSpace(r) {
			out.WriteString(s[copied:i])
			copied = i + utf8.RuneLen(r)
			removed = append(removed, [2]int{out.Len(), copied - out.Len()})
		}
	}
	if removed == nil {
		return s, nil
	}
	return out.String() + s[copied:], removed
}

func (g gaps) restore(offset int) int {
	if i := sort.Search(len(g), func(i int) bool { return g[i][0] > offset }); i > 0 {
		return offset + g[i-1][1]
	}
	return offset
}
