package text

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
)

// JSON writes a value as indented JSON that is safe to show: what Visible would
// spell out is an escape in it. It ends with a newline.
func JSON(value any) (string, error) {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	out.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if !Invisible(r) || Joiner(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String(), nil
}
