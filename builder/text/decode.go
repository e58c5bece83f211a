package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const bom = "\ufeff"

// Decode turns UTF-8, or UTF-16 with a byte order mark, into a File. Other
// bytes are an error that names the line and the likely encoding.
func Decode(name string, data []byte) (*File, error) {
	raw, err := DecodeRaw(name, data)
	if err != nil {
		return nil, err
	}
	body, hasBOM := strings.CutPrefix(raw, bom)
	file := &File{Name: name, Text: unixLines(body), BOM: hasBOM}
	if nul := strings.IndexByte(file.Text, 0); nul >= 0 {
		return nil, file.At(nul).Errorf("a NUL byte: this looks like a binary file, not text")
	}
	return file, nil
}

// DecodeRaw is like Decode, but keeps the byte order mark, line ends and NULs.
func DecodeRaw(name string, data []byte) (string, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return "", errorAfter(name, "", "this looks like UTF-32; save it as UTF-8")
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return decodeUTF16(name, data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return decodeUTF16(name, data, binary.BigEndian)
	case looksLikeUTF16(data):
		return "", errorAfter(name, "", "this looks like UTF-16 without a byte order mark; save it as UTF-8")
	case utf8.Valid(data):
		return string(data), nil
	}
	valid := 0
	for {
		r, size := utf8.DecodeRune(data[valid:])
		if r == utf8.RuneError && size == 1 {
			cause := fmt.Sprintf("byte 0x%02X is not UTF-8: %s", data[valid], guessEncoding(data, valid))
			return "", errorAfter(name, string(data[:valid]), cause)
		}
		valid += size
	}
}

func unixLines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// errorAfter places an error just behind the text that did decode.
func errorAfter(name, decoded, cause string) error {
	decoded = unixLines(strings.TrimPrefix(decoded, bom))
	file := &File{Name: name, Text: decoded + "\ufffd"}
	return &Error{At: file.At(len(decoded)), Cause: cause}
}

func decodeUTF16(name string, data []byte, order binary.ByteOrder) (string, error) {
	var out strings.Builder
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			data = data[2:]
			r = utf16.DecodeRune(r, rune(order.Uint16(data)))
			if r == utf8.RuneError {
				return "", errorAfter(name, out.String(), "broken UTF-16: half of a surrogate pair; save it as UTF-8")
			}
		}
		out.WriteRune(r)
	}
	if len(data) > 0 {
		return "", errorAfter(name, out.String(), "broken UTF-16: the file ends inside a character")
	}
	return out.String(), nil
}

// looksLikeUTF16 spots Latin text in UTF-16, where every second byte is zero.
func looksLikeUTF16(data []byte) bool {
	data = data[:min(len(data), 512)]
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	most, fewest := max(zeros[0], zeros[1]), min(zeros[0], zeros[1])
	return most >= 2 && most*3 > len(data) && fewest*8 < most
}

func guessEncoding(data []byte, bad int) string {
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return "this looks like a binary file, not text"
	case data[bad] >= 0xc2 && len(data)-bad > 1 && !utf8.FullRune(data[bad:]):
		return "the file ends inside a character"
	}
	// Western code pages have high bytes one at a time; East Asian ones in runs.
	high, paired := 0, 0
	for i := bad; i < min(len(data), bad+4096); i++ {
		if data[i] >= 0x80 {
			high++
			if i > 0 && data[i-1] >= 0x80 {
				paired++
			}
		}
	}
	if paired*3 > high {
		return "this looks like Shift_JIS, GBK, Windows-1251 or another legacy encoding; save it as UTF-8"
	}
	return "this looks like Windows-1252 or Latin-1; save it as UTF-8"
}
