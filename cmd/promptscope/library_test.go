package main

import (
	"context"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/review"
)

// What docs/library.md promises. This stops compiling if a name goes, or a signature changes.
var (
	_ func(builder.SystemPromptParams) (string, error) = builder.BuildSystemPrompt

	_ = builder.SystemPromptParams{
		ChannelName: "line", WorkspaceDir: "/srv", UserName: "Mika", AgentID: "main", Timezone: "UTC",
		AuthorizedSenders: []string{"U1"}, MessageToolHints: []string{"Be brief."},
		ReactionGuidance: &builder.ReactionGuidance{Level: "minimal", Channel: "line"},
	}

	_ func(string) (*builder.Pack, error)                           = builder.Load
	_ func(fs.FS, string) (*builder.Pack, error)                    = builder.LoadFS
	_ func(string) (*builder.Pack, error)                           = builder.Builtin
	_ func() []string                                               = builder.Builtins
	_ func(dir, name string) error                                  = builder.Init
	_ func(*builder.Pack, any) (*builder.Params, error)             = (*builder.Pack).NewParams
	_ func(*builder.Pack, *text.File) (*builder.Params, error)      = (*builder.Pack).ParseParams
	_ func(*builder.Pack, string, ...string) (*builder.Pack, error) = (*builder.Pack).WithValue
	_ func(*builder.Pack, builder.Inputs) *builder.Pack             = (*builder.Pack).WithInputs
	_ func(*builder.Pack, string, string) (string, string, error)   = (*builder.Pack).Option
	_ func(*builder.Pack, builder.Variant) string                   = (*builder.Pack).Describe

	_ func(builder.Source, context.Context, builder.Variant) (*builder.Prompt, error) = builder.Source.Prompt
	_ func(builder.Source) builder.Variant                                            = builder.Source.Start
	_ func(builder.Source, builder.Variant) (*builder.Params, error)                  = builder.Source.Values
	_ func(builder.Program, context.Context, []byte) (*text.File, error)              = builder.Program.Run

	_ []builder.Section = builder.Prompt{}.Sections

	_ func(string) (*tokens.Counter, error)                = tokens.New
	_ func() []string                                      = tokens.Encodings
	_ func(*tokens.Counter, string) int                    = (*tokens.Counter).Count
	_ func(*builder.Prompt, *tokens.Counter) lint.Measured = lint.Measure
	_ func(string, *tokens.Counter) builder.Size           = lint.SizeOf

	_ func(context.Context, lint.Options, ...builder.Source) (*lint.Result, error) = lint.Run

	_ []lint.Finding                                              = lint.Result{}.Findings
	_ []lint.BudgetResult                                         = lint.Result{}.Budgets
	_ func() []lint.Rule                                          = lint.Rules
	_ func(string, ...string) string                              = lint.Mask
	_ func(io.Writer, string, *lint.Result, report.Options) error = report.Write
	_ func() []string                                             = report.Formats

	_ func(context.Context, builder.Source, string, int, lint.Options) (*review.Budgets, error) = review.OfBudgets

	_ func(context.Context, builder.Source, builder.Source, string, *tokens.Counter) (*review.Diff, error) = review.Compare

	_ func(string, []byte) (*text.File, error) = text.Decode
	_ func(text.Traced, int) text.Span         = text.Traced.SpanAt
	_ text.Place                               = text.Span{}.From

	_ func(fs.FS, string, workspace.Settings) ([]workspace.File, error) = workspace.Load
	_ func([]workspace.File, workspace.Settings) []workspace.File       = workspace.Fit
	_ func([]skills.Root, skills.Limits) ([]skills.Skill, error)        = skills.Discover
	_ func([]skills.Skill, skills.Host, skills.Limits) *skills.Snapshot = skills.Select
	_ func(*text.File) (*skills.Snapshot, error)                        = skills.ParseSnapshot
	_ func(*text.File) (*inbound.Message, error)                        = inbound.Parse

	_ func(turn.Request, func(string) int) (turn.Turn, error) = turn.Plan
	_ func(*text.File) ([]turn.Message, error)                = turn.ParseHistory
	_ func(string, reply.Options) reply.Verdict               = reply.Parse
)

func TestEveryNameThatTheManualPromisesIsUsedHere(t *testing.T) {
	manual, err := os.ReadFile(top + "/docs/library.md")
	require.NoError(t, err)
	source, err := os.ReadFile("library_test.go")
	require.NoError(t, err)
	uses := strings.NewReplacer("(*", "", ").", ".").Replace(string(source))

	_, table, _ := strings.Cut(string(manual), "| To | Use |")
	table, _, _ = strings.Cut(table, "\n\n")
	names := promisedNames(table)
	require.Contains(t, names, "builder.Pack.WithValue")
	for _, name := range names {
		assert.True(t, regexp.MustCompile(regexp.QuoteMeta(name)+`\b`).MatchString(uses), "%s is not used", name)
	}
}

// promisedNames reads "`pkg`: `Name`; `Type` with `Method`; `other.Name`".
func promisedNames(table string) (names []string) {
	var pkg, owner string
	for _, match := range regexp.MustCompile("`([\\w.]+)`(:| with|;| \\|)?").FindAllStringSubmatch(table, -1) {
		name, after := match[1], match[2]
		if after == ":" {
			pkg, owner = name, name
			continue
		}
		if name[0] < 'a' {
			name = owner + "." + name
		}
		names = append(names, name)
		if after == " with" {
			owner = name
		} else if after != "" {
			owner = pkg
		}
	}
	return names
}
