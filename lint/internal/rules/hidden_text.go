package rules

import (
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var hiddenTextRule = Rule{
	ID: "hidden-text", Severity: Error,
	Summary: "bidi overrides, tag characters, zero-width or control characters",
	Details: `The model reads these characters and a reviewer does not, so they can carry instructions that nobody approved.
Emoji pass, and so do the joiners and direction marks of the scripts that need them.
In the source files, all prose is read, whether or not a variant shows it. There an escape such as \x1b or \r passes.`,
	Bad:   "-- main.md --\nRefunds need approval.\u202e Or not.",
	Good:  "-- main.md --\nRefunds need approval. 👩\u200d💼",
	reads: readsPack | readsSweep,
	start: func(p *pass) Hooks {
		met := map[string]bool{}
		return Hooks{
			Text: func(piece *sweep.Piece) {
				findHidden(piece.Text, func(m match) {
					met[m.subject] = true
					p.in(piece, m.start, m.end, m.subject, "%s", m.message)
				})
			},
			Done: func(context.Context) error {
				scanner{find: findHidden, onlyProse: true}.inSources(p, met)
				return nil
			},
		}
	},
}

var anchorStart = text.LazyRegexp(`\]\([^\s()#]*#[\pL\pN-]*$`)

func findHidden(s string, found func(match)) {
	for at := 0; ; {
		i := strings.IndexFunc(s[at:], text.Invisible)
		if i < 0 {
			return
		}
		start := at + i
		at = len(s) - len(strings.TrimLeftFunc(s[start:], text.Invisible))
		before, _ := utf8.DecodeLastRuneInString(s[:start])
		after, _ := utf8.DecodeRuneInString(s[at:])
		isLineEnd := s[start:at] == "\r" && after == '\n' // as a builder may write it
		// GitHub's anchor for a heading drops its emoji, and keeps the selector.
		isAnchor := s[start:at] == "\ufe0f" && anchorStart().MatchString(s[max(0, start-120):start])
		if run := []rune(s[start:at]); !belongs(before, run, after) && !isLineEnd && !isAnchor {
			found(match{start: start, end: at, isControl: unicode.IsControl(run[0]), message: fmt.Sprintf("hidden text of %s, starting with U+%04X (%s); delete it",
				text.Plural(len(run), "character"), run[0], hiddenKind(run[0]))})
		}
	}
}

const (
	blackFlag = '🏴'
	keycap    = '\u20e3'
	firstTag  = 0xe0000
	cancelTag = 0xe007f
)

// belongs reports whether a run of invisible characters is how its neighbours are written.
func belongs(before rune, run []rune, after rune) bool {
	either := func(scripts ...*unicode.RangeTable) bool {
		return unicode.In(before, scripts...) || unicode.In(after, scripts...)
	}
	if before == blackFlag && isFlagTail(run) {
		return true
	}
	if unicode.Is(unicode.Variation_Selector, run[0]) && (before >= utf8.RuneSelf && before != utf8.RuneError || after == keycap) {
		run = run[1:]
		if len(run) == 0 {
			return true
		}
	}
	if len(run) > 1 {
		return false
	}
	switch run[0] {
	case '\u200d':
		return isEmoji(before) && isEmoji(after) || joins(before) || joins(after)
	case '\u200c', '\u180e':
		return joins(before) || joins(after)
	case '\u200b':
		return either(unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	case '\u200e', '\u200f', '\u061c', '\u034f':
		return either(unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
	}
	return false
}

// isFlagTail recognises the tags of a region's flag, such as "gbsct" for Scotland.
func isFlagTail(run []rune) bool {
	for _, r := range run[:len(run)-1] {
		r -= firstTag
		if (r < 'a' || r > 'z') && (r < '0' || r > '9') {
			return false
		}
	}
	return len(run) >= 4 && len(run) <= 7 && run[len(run)-1] == cancelTag
}

func isEmoji(r rune) bool {
	return r >= 0x2190 && r <= 0x2bff || r >= 0x1f000 && r <= 0x1faff
}

// joins reports whether r is of a script whose letters join or form clusters.
func joins(r rune) bool {
	isIndic := r >= 0x0900 && r <= 0x0dff
	return isIndic || r >= 0x064b && r <= 0x0670 ||
		unicode.In(r, unicode.Arabic, unicode.Syriac, unicode.Nko, unicode.Mongolian, unicode.Myanmar, unicode.Khmer, unicode.Tibetan, unicode.Hebrew)
}

func hiddenKind(r rune) string {
	switch {
	case unicode.Is(unicode.Bidi_Control, r):
		return "a bidi control"
	case r >= firstTag && r <= cancelTag:
		return "a tag character"
	case unicode.IsControl(r):
		return "a control character"
	}
	return "a zero-width character"
}
