package match

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// letters are those of a text, and its digits, in lower case. Two texts that differ only
// in blanks, wrapping, escapes and case have the same.
type letters struct {
	keys []byte
	// offsets has, for each byte of keys, where its char is in the text.
	offsets []int32
}

func keyOf(s string) string {
	var l letters
	l.read(s)
	return string(l.keys)
}

// read replaces the letters with those of a text.
func (l *letters) read(s string) {
	l.keys, l.offsets = slices.Grow(l.keys[:0], len(s)), slices.Grow(l.offsets[:0], len(s))
	escapeEnd := 0
	for i, r := range s {
		if i < escapeEnd {
			continue
		}
		if r == '\\' || r == '&' {
			r, escapeEnd = unescapeAt(s, i)
		}
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			l.keys, l.offsets = append(l.keys, byte(r)), append(l.offsets, int32(i))
			continue
		case 'A' <= r && r <= 'Z':
			r += 'a' - 'A'
		case r >= utf8.RuneSelf && IsLetter(r):
			r = fold(r)
		default:
			continue
		}
		for l.keys = utf8.AppendRune(l.keys, r); len(l.offsets) < len(l.keys); {
			l.offsets = append(l.offsets, int32(i))
		}
	}
}

func fold(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

// isEdge reports whether a word starts or ends at a key. Scripts without blanks have an edge at every char.
func (l *letters) isEdge(at int) bool {
	if at == 0 || at == len(l.keys) {
		return true
	}
	if l.keys[at-1] >= utf8.RuneSelf {
		return utf8.RuneStart(l.keys[at])
	}
	return l.keys[at] >= utf8.RuneSelf || l.offsets[at] > l.offsets[at-1]+1
}

var escape = text.LazyRegexp(`^(?:\\[nrt]|\\u([[:xdigit:]]{4})|&(?:amp|lt|gt|quot|apos|#x?[[:xdigit:]]{2});)`)

// unescapeAt reads what JSON or XML has made of a char, as when a tool's schema is printed.
// It returns a blank for all that is no letter, and where the escape ends.
func unescapeAt(s string, i int) (r rune, end int) {
	if i+1 < len(s) && s[i] == '&' && (s[i+1] == '&' || s[i+1] == ' ') {
		return ' ', i // code is full of these
	}
	m := escape().FindStringSubmatch(s[i:min(len(s), i+len("&quot;"))])
	if m == nil {
		return ' ', i
	}
	code, _ := strconv.ParseInt(cmp.Or(m[1], "20"), 16, 32) // the pattern has checked the digits
	return rune(code), i + len(m[0])
}

// Telling is the size of a key that is no coincidence, whatever stands around it.
const Telling = 16

// An index finds the keys of fragments in the letters of an output.
type index struct {
	// short has the keys under the telling size, and long the others by their starts.
	short map[string]*fragment
	long  map[[Telling]byte][]*fragment
	// maybe spares most places the look-up.
	maybe [1 << 16]bool
	// sizes has a bit for each size of the short keys, by their first two bytes.
	sizes [1 << 16]uint16
}

func sketch(key []byte) uint16 {
	return uint16(binary.LittleEndian.Uint64(key) * 0x9e3779b97f4a7c15 >> 48)
}

func newIndex(texts []*Text) *index {
	x := &index{short: map[string]*fragment{}, long: map[[Telling]byte][]*fragment{}}
	firsts := map[string]*fragment{}
	for _, t := range texts {
		for _, f := range t.fragments {
			f.first, f.same = cmp.Or(firsts[f.key], f), nil
			if f.first.same = append(f.first.same, f); f.first != f {
				continue
			}
			if firsts[f.key] = f; len(f.key) < Telling {
				x.short[f.key] = f
				for second := range 256 {
					if len(f.key) == 1 || byte(second) == f.key[1] {
						x.sizes[int(f.key[0])<<8|second] |= 1 << len(f.key)
					}
				}
				continue
			}
			start := [Telling]byte([]byte(f.key))
			x.long[start], x.maybe[sketch(start[:])] = append(x.long[start], f), true
		}
	}
	return x
}

// An occurrence is a fragment at a byte range of an output.
type occurrence struct {
	*fragment
	from, to int
	// inside means that it is part of a longer fragment's occurrence.
	inside bool
}

// find appends every occurrence of each key in a text, given its letters. A short key has to stand as whole words.
func (x *index) find(found []occurrence, s string, l letters) []occurrence {
	add := func(f *fragment, at int) {
		last := int(l.offsets[at+len(f.key)-1])
		_, size := utf8.DecodeRuneInString(s[last:])
		found = append(found, occurrence{fragment: f, from: int(l.offsets[at]), to: last + size})
	}
	for at := range l.keys {
		if rest := l.keys[at:]; len(rest) >= Telling && x.maybe[sketch(rest)] {
			for _, f := range x.long[[Telling]byte(rest)] {
				if len(f.key) <= len(rest) && f.key == string(rest[:len(f.key)]) {
					add(f, at)
				}
			}
		}
		sizes := x.sizes[int(l.keys[at])<<8|int(l.keys[min(at+1, len(l.keys)-1)])]
		if sizes == 0 || !l.isEdge(at) {
			continue
		}
		for ; sizes != 0; sizes &= sizes - 1 {
			if end := at + bits.TrailingZeros16(sizes); end <= len(l.keys) && l.isEdge(end) {
				if f := x.short[string(l.keys[at:end])]; f != nil {
					add(f, at)
				}
			}
		}
	}
	return found
}
