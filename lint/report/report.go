// Package report writes a lint result for people and for CI systems. In every
// format a prompt's text stays text.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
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
	write func(io.Writer, []Linted, Options) error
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
	return WriteAll(w, format, []Linted{{Result: result, Anchor: options.Anchor}}, options)
}

// A Prompt is what a command has made of one entry of a repository, or why it could not.
// A lone one with no name stands for a prompt that is in no list.
type Prompt[T any] struct {
	Name   string
	Result *T
	Err    error
	// Anchor is as in Options.
	Anchor string
}

// Linted is a prompt with its lint result.
type Linted = Prompt[lint.Result]

// WriteAll writes one report for several prompts.
func WriteAll(w io.Writer, format string, prompts []Linted, options Options) error {
	for _, f := range formats {
		if f.name == format {
			return f.write(w, prompts, options)
		}
	}
	return errors.New(text.Unknown("format", format, Formats()))
}

// JSON writes an object as every command's JSON is written: indented, with the
// schema version first, and with nothing in it that a terminal would obey.
func JSON(w io.Writer, object any) error { return encode(w, object, "{\n  \"schema\": 1,") }

func writeJSON(w io.Writer, prompts []Linted, _ Options) error {
	if prompts[0].Name == "" {
		return JSON(w, prompts[0].Result)
	}
	return JSON(w, struct {
		OK      bool     `json:"ok"`
		Prompts []Linted `json:"prompts"`
	}{!slices.ContainsFunc(prompts, fails), prompts})
}

func fails(p Linted) bool { return p.Err != nil || !p.Result.OK }

// MarshalJSON writes the name, and then the result's own fields or the error.
func (p Prompt[T]) MarshalJSON() ([]byte, error) {
	var rest any = p.Result
	if p.Err != nil {
		rest = map[string]string{"error": p.Err.Error()}
	}
	name, _ := json.Marshal(p.Name) // a string always encodes
	fields, err := text.JSON(rest)
	return fmt.Appendf(nil, `{"name": %s, %s`, name, strings.TrimPrefix(fields, "{")), err
}

// encode writes an object, with opening in place of its brace.
func encode(w io.Writer, object any, opening string) error {
	encoded, err := text.JSON(object)
	if err == nil {
		_, err = io.WriteString(w, opening+strings.TrimPrefix(encoded, "{"))
	}
	return err
}
