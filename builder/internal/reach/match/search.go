package match

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Digest is the letters and digits of a file, in lower case. An output's words can be sought
// in it without parsing the file, however its literals are escaped, wrapped or joined.
type Digest []byte

// plainKeys has the key of each ASCII char, and 0 for those that are no letters.
var plainKeys = func() (keys [256]byte) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyz0123456789") {
		keys[c], keys[strings.ToUpper(string(c))[0]] = c, c
	}
	return keys
}()

// NewDigest gives the same keys as letters.read, but faster, since it keeps no offsets.
func NewDigest(s string) Digest {
	keys, size := make([]byte, len(s)+1), 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c != '\\' && c != '&' && c < utf8.RuneSelf {
			keys[size] = plainKeys[c]
			size += int(min(plainKeys[c], 1))
			continue
		}
		r, width := utf8.DecodeRuneInString(s[i:])
		if c < utf8.RuneSelf {
			var end int
			r, end = unescapeAt(s, i)
			width = max(1, end-i)
		}
		if key := fold(r); IsLetter(r) && utf8.RuneLen(key) <= width {
			size += utf8.EncodeRune(keys[size:], key)
		}
		i += width - 1
	}
	return keys[:size]
}

const (
	// A search looks up gram letters at every stride-th of a digest.
	gram, stride = 12, 2
	// mostStarts bounds the places that are kept of one gram. Any more repeat the same words.
	mostStarts = 4
	lineEnd    = '\n'
)

// A Search looks for stretches of some lines of output. It is safe for concurrent use.
type Search struct {
	// keys are the lines' letters, with a lineEnd before and after each.
	keys   []byte
	starts map[uint64][]int
	maybe  [1 << 14]uint64
}

// A Stretch is a range of a search's letters.
type Stretch struct{ From, To int }

// NewSearch returns nil if no line is long enough to be found.
func NewSearch(lines []string) *Search {
	s := &Search{keys: []byte{lineEnd}, starts: map[uint64][]int{}}
	for _, line := range lines {
		from := len(s.keys)
		s.keys = append(append(s.keys, NewDigest(line)...), lineEnd)
		for at := from; at+gram < len(s.keys); at++ {
			if hash := hashGram(s.keys[at:]); len(s.starts[hash]) < mostStarts {
				s.starts[hash] = append(s.starts[hash], at)
				s.maybe[hash>>50] |= 1 << (hash >> 44 & 63)
			}
		}
	}
	if len(s.starts) == 0 {
		return nil
	}
	return s
}

func hashGram(keys []byte) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return (binary.LittleEndian.Uint64(keys)*odd + binary.LittleEndian.Uint64(keys[gram-8:])) * odd
}

// Size is the end of the last stretch that there can be.
func (s *Search) Size() int { return len(s.keys) }

// In returns the stretches that a file has too, in order and apart. Each has
// least letters, and is of a telling size or a whole line.
func (s *Search) In(file Digest, least int) []Stretch {
	var found []Stretch
	for at := 0; at+gram <= len(file); at += stride {
		hash := hashGram(file[at:])
		if s.maybe[hash>>50]&(1<<(hash>>44&63)) == 0 {
			continue
		}
		ahead := 0
		for _, start := range s.starts[hash] {
			shared := s.extend(start, file, at)
			size, isLine := shared.To-shared.From, s.keys[shared.From-1] == lineEnd && s.keys[shared.To] == lineEnd
			if size >= least && (size >= Telling || isLine) {
				found, ahead = append(found, shared), max(ahead, shared.To-start-gram)
			}
		}
		at += ahead
	}
	return joined(found)
}

func (s *Search) extend(start int, file Digest, at int) Stretch {
	shared, shift := Stretch{start, start}, at-start
	for shared.From+shift > 0 && file[shared.From+shift-1] == s.keys[shared.From-1] {
		shared.From--
	}
	for shared.To+shift < len(file) && file[shared.To+shift] == s.keys[shared.To] {
		shared.To++
	}
	return shared
}

func joined(stretches []Stretch) (apart []Stretch) {
	slices.SortFunc(stretches, func(a, b Stretch) int { return a.From - b.From })
	for _, next := range stretches {
		if last := len(apart) - 1; last >= 0 && next.From <= apart[last].To {
			apart[last].To = max(apart[last].To, next.To)
		} else {
			apart = append(apart, next)
		}
	}
	return apart
}
