package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const bom = "\ufeff"

// Decode turns UTF-8, or UTF-16 with a byte order mark, into a File. Other
// bytes are an error that names the line.
func Decode(name string, data []byte) (*File, error) {
	raw, err := DecodeRaw(name, data)
	if err != nil {
		return nil, err
	}
	body, hasBOM := strings.CutPrefix(raw, bom)
	if nul := strings.IndexByte(body, 0); nul >= 0 {
		return nil, notText(name, body[:nul], "a NUL byte, as in a binary file")
	}
	return &File{Name: name, Text: unixLines(body), BOM: hasBOM, saved: savedFormOf(data, body)}, nil
}

// DecodeRaw is like Decode, but keeps the byte order mark, line ends and NULs.
func DecodeRaw(name string, data []byte) (string, error) {
	if utf8.Valid(data) {
		return string(data), nil
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	// The decoder writes U+FFFD for what is broken, but UTF-16 may also hold one of its own.
	own := bytes.Count(data, []byte("\xfd\xff")) + bytes.Count(data, []byte("\xff\xfd"))
	if !utf8.Valid(decoded) || bytes.Count(decoded, []byte("\ufffd")) > own {
		return "", notText(name, string(decoded[:bytes.IndexRune(decoded, utf8.RuneError)]), "these bytes are no text, as in a binary file or an old encoding")
	}
	return bom + string(decoded), nil
}

func unixLines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// notText places an error just behind the text that did decode.
func notText(name, decoded, cause string) error {
	decoded = unixLines(decoded)
	file := &File{Name: name, Text: decoded + "\ufffd"}
	return file.At(len(decoded)).Errorf("%s; save it as UTF-8", cause)
}
