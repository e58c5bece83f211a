package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder/text"
)

// outputs are where a report goes: to stdout in one format, and to the files of --also
// in others, so that the user's code need not run again for each.
type outputs struct {
	format *choice
	files  []outputFile
}

type outputFile struct{ format, path string }

func addOutputFlags(cmd *cobra.Command, formats ...string) *outputs {
	o := &outputs{format: addChoiceFlag(cmd, "format", formats...)}
	cmd.Flags().Func("also", "write the report to a file too, as `FORMAT=FILE`; repeatable", func(given string) error {
		format, path, _ := strings.Cut(given, "=")
		if !slices.Contains(formats, format) {
			return fmt.Errorf("write it as FORMAT=FILE: %s", text.Unknown("format", format, formats))
		}
		if path == "" {
			return fmt.Errorf("name the file, as in %s=FILE", format)
		}
		o.files = append(o.files, outputFile{format, path})
		return nil
	})
	return o
}

func (o *outputs) has(format string) bool {
	return o.format.value == format || slices.ContainsFunc(o.files, func(f outputFile) bool { return f.format == format })
}

func (o *outputs) write(stdout io.Writer, report func(w io.Writer, format string) error) error {
	if err := report(stdout, o.format.value); err != nil {
		return err
	}
	for _, file := range o.files {
		var content bytes.Buffer
		if err := report(&content, file.format); err != nil {
			return err
		}
		if err := os.WriteFile(file.path, content.Bytes(), 0o666); err != nil {
			return fmt.Errorf("--also: %w", err)
		}
	}
	return nil
}
