// Package report writes a lint result for people and for CI systems. In every
// format a prompt's text stays text.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// Options adjust a report.
type Options struct {
	// Version is the tool's, for formats that record it.
	Version string
	// Color lets the text format use ANSI colours.
	Color bool
}

var formats = []struct {
	name  string
	write func(io.Writer, *lint.Result, Options) error
}{
	{"text", writeText},
	{"json", writeJSON},
	{"github", writeGitHub},
	{"sarif", writeSARIF},
	{"junit", writeJUnit},
	{"markdown", writeMarkdown},
}

// Formats names the formats, the default first.
func Formats() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// Write writes a result in a format.
func Write(w io.Writer, format string, result *lint.Result, options Options) error {
	for _, f := range formats {
		if f.name == format {
			return f.write(w, result, options)
		}
	}
	return errors.New(text.Unknown("format", format, Formats()))
}

// JSON writes an object as every command's JSON is written: indented, with the
// schema version first, and with nothing in it that a terminal would obey.
func JSON(w io.Writer, object any) error { return encode(w, object, "{\n  \"schema\": 1,") }

func writeJSON(w io.Writer, result *lint.Result, _ Options) error { return JSON(w, result) }

// encode writes an object, with opening in place of its brace.
func encode(w io.Writer, object any, opening string) error {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(object); err != nil {
		return err
	}
	out.WriteString(opening)
	for _, r := range strings.TrimPrefix(encoded.String(), "{") {
		if r <= 0xffff && text.Invisible(r) && !text.Joiner(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
