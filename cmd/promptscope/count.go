package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

type countJSON struct {
	Encoding string      `json:"encoding"`
	Estimate bool        `json:"estimate,omitempty"`
	Files    []fileCount `json:"files"`
}

type fileCount struct {
	File string `json:"file"`
	builder.Size
}

func (a *app) countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count [FILE...]",
		Short: "Count the chars and tokens of any text",
		Long:  "Count the chars and tokens of files, or of stdin. One final newline is not counted.",
		Example: `  promptscope count AGENTS.md 'skills/**/SKILL.md'
  promptscope render | promptscope count --encoding cl100k_base`,
	}
	encoding, format := addEncodingFlag(cmd), addChoiceFlag(cmd, "format", "text", "json")
	raw := cmd.Flags().Bool("raw", false, "keep a BOM, line ends and the final newline as they are")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{"-"}
		}
		found, err := project.Expand(args)
		if err != nil {
			return err
		}
		counter, err := tokens.New(encoding.value)
		if err != nil {
			return err
		}
		out := countJSON{Encoding: counter.Encoding(), Estimate: tokens.Estimated(counter.Encoding())}
		for _, file := range found.Files {
			content, err := a.readContent(file, *raw)
			if err != nil {
				return err
			}
			out.Files = append(out.Files, fileCount{text.Relative(file), lint.SizeOf(content, counter)})
		}
		if format.value == "json" {
			return report.JSON(a.stdout, out)
		}
		_, err = fmt.Fprint(a.stdout, out.table().Text(""))
		return err
	}
	return cmd
}

func (a *app) readContent(path string, raw bool) (string, error) {
	if raw {
		name, data, err := a.stdin.ReadBytes(path)
		if err != nil {
			return "", err
		}
		return text.DecodeRaw(name, data)
	}
	file, err := a.stdin.ReadText(path)
	if err != nil {
		return "", err
	}
	return file.Content(), nil
}

func (c countJSON) table() *table.Table {
	t := table.New("rrl", "chars", "tokens", "file ("+c.Encoding+")")
	var total builder.Size
	for _, file := range c.Files {
		t.Add(text.Number(file.Chars), tokens.Figure(file.Tokens, c.Estimate), file.File)
		total.Chars, total.Tokens = total.Chars+file.Chars, total.Tokens+file.Tokens
	}
	if len(c.Files) > 1 {
		t.Add(text.Number(total.Chars), tokens.Figure(total.Tokens, c.Estimate), "total")
	}
	return t
}
