// Package report writes a lint result for people and for CI systems. In every
// format a prompt's text stays text.
package report

import (
	"errors"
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
	// Anchor is the file at which SARIF shows findings in text that is in no file.
	Anchor string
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
	encoded, err := text.JSON(object)
	if err == nil {
		_, err = io.WriteString(w, opening+strings.TrimPrefix(encoded, "{"))
	}
	return err
}
