package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// FindMojibake returns the first byte range of s that looks like UTF-8 read in an older
// encoding, and words what was meant if it can tell. The end is 0 if there is none.
func FindMojibake(s string) (start, end int, meant string) {
	for start, r := range s {
		switch {
		case r < 0xc2:
			continue
		case r == utf8.RuneError:
			return start, start + utf8.RuneLen(r), ""
		case strings.ContainsRune(shiftJISMarks, r) && isShiftJIS(s[start:]):
			return start, start + utf8.RuneLen(r), " (UTF-8 read as Shift JIS)"
		case r >= firstHan:
			if size, original := rereadGBK(s[start:]); size > 0 {
				return start, start + size, fmt.Sprintf(", from %q (UTF-8 read as GBK)", original)
			}
		}
		for _, page := range []*charmap.Charmap{charmap.Windows1252, charmap.Windows1251} {
			if size, original := reread(s[start:], page); size > 0 && plausible(s[:start], s[start:start+size], s[start+size:], original) {
				return start, start + size, fmt.Sprintf(", from %q", string(original))
			}
		}
		if strings.HasPrefix(s[start:], "â€") { // a quote whose last byte was lost
			return start, start + len("â€"), ""
		}
	}
	return 0, 0, ""
}

// shiftJISMarks are what the first two bytes of a kana become.
const shiftJISMarks = "縺繧繝"

func isShiftJIS(s string) bool {
	runes := []rune(s[:min(len(s), 12)])
	return len(runes) > 2 && !strings.ContainsRune(shiftJISMarks, runes[1]) && strings.ContainsAny(string(runes[2:]), shiftJISMarks)
}

const firstHan = 0x4e00

// rereadGBK turns six chars back into bytes. Real Chinese all but never makes four chars of UTF-8 that way.
func rereadGBK(s string) (size int, original string) {
	var encoded [12]byte
	n, size, _ := simplifiedchinese.GBK.NewEncoder().Transform(encoded[:], []byte(s[:min(len(s), 18)]), true)
	if n < len(encoded) || !utf8.Valid(encoded[:]) || utf8.RuneCount(encoded[:]) != 4 {
		return 0, ""
	}
	original = string(encoded[:])
	if strings.ContainsFunc(original, func(r rune) bool { return r < 0x3000 }) {
		return 0, ""
	}
	return size, original
}

// reread turns the start of s back into bytes, for as long as they are UTF-8 beyond ASCII.
func reread(s string, page *charmap.Charmap) (size int, original []rune) {
	const enough = 12
	var pending []byte
	for i, r := range s {
		b, ok := page.EncodeRune(r)
		if r >= 0x80 && r < 0xa0 { // Latin-1 keeps these bytes as control characters
			b, ok = byte(r), true
		}
		if !ok || b < utf8.RuneSelf || len(original) == enough {
			break
		}
		pending = append(pending, b)
		if !utf8.FullRune(pending) {
			continue
		}
		decoded, n := utf8.DecodeRune(pending)
		if n == 1 {
			break
		}
		size, original, pending = i+utf8.RuneLen(r), append(original, decoded), pending[:0]
	}
	return size, original
}

// plausible tells mojibake from a real word that happens to decode, such as "café »" or "IRMÃ”".
func plausible(before, found, after string, original []rune) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	lead, _ := utf8.DecodeRuneInString(found)
	tail, _ := utf8.DecodeLastRuneInString(found)
	switch first := original[0]; {
	case first >= 0x2000 && first < 0x2800, first >= 0xfe00 && first < 0x20000: // punctuation, symbols and emoji
		return lead < 0x100 || first < 0x2100
	case lead >= 0x100:
		return len(original) > 2
	case len(original) > 1:
		return true
	case first < 0x100:
		endsWordInCapitals := unicode.IsUpper(last) && !unicode.IsLetter(next) && strings.ContainsRune("”’»›…—–\u00a0®™", tail)
		return !endsWordInCapitals
	case first < 0x180:
		return unicode.IsLower(last) || unicode.IsLower(next) && !unicode.IsLetter(tail) && tail != '\u00a0' && tail != '’'
	}
	return false
}
