package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
)

func (a *app) lintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [FILE...]",
		Short: "Check every variant against the budgets and rules",
		Long: `Check every variant of a pack, or the given prompt files, against the budgets and rules.
A FILE may be a folder, a glob, or - for stdin.

Exit status: 0 clean; 1 findings of severity error; 2 the check could not run.`,
		Example: `  promptscope lint --all --strict
  promptscope lint --pack ./prompt --builder src/prompt.ts --format github
  promptscope lint system.md --pack plain --under-tokens 2000 --forbid TODO`,
	}
	flags, out := a.addSourceFlags(cmd), addOutputFlags(cmd, report.Formats()...)
	flags.addPromptFlag(cmd)
	flags.addAllFlag(cmd)
	var options lint.Options
	addNumberFlag(cmd, &options.UnderChars, "under-chars", 1, "replace the budgets in chars with this one")
	addNumberFlag(cmd, &options.UnderBytes, "under-bytes", 1, "replace the budgets in bytes with this one")
	addNumberFlag(cmd, &options.UnderTokens, "under-tokens", 1, "replace the budgets in tokens with this one")
	cmd.Flags().StringArrayVar(&options.Forbid, "forbid", nil, "also forbid `TEXT`; repeatable")
	cmd.Flags().StringSliceVar(&options.Providers, "provider", nil, "check the request for the provider of this `NAME`: "+strings.Join(builder.Providers(), ", ")+"; repeatable")
	complete(cmd, "provider", builder.Providers)
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "fail on warnings too")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if slices.ContainsFunc(options.Forbid, isBlank) {
			return errors.New("--forbid is empty")
		}
		jobs, err := a.jobs(flags, args, options)
		if err != nil {
			return err
		}
		results, err := runJobs(a, jobs, a.lintJob)
		if err != nil {
			return err
		}
		for i := range results {
			results[i].Anchor = jobs[i].anchor
		}
		color := a.outIsTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		err = out.write(a.stdout, func(w io.Writer, format string) error {
			return report.WriteAll(w, format, results, report.Options{Version: versionString(), Color: color && w == a.stdout})
		})
		if err := cmp.Or(err, couldNotRun(results)); err != nil {
			return err
		}
		if slices.ContainsFunc(results, func(p report.Linted) bool { return !p.Result.OK }) {
			return errFindings
		}
		return nil
	}
	return cmd
}

func (a *app) lintJob(ctx context.Context, j *job) (*lint.Result, error) {
	sources, err := a.sources(ctx, j)
	if err != nil {
		return nil, err
	}
	return j.lint(ctx, sources)
}

func (j *job) lint(ctx context.Context, sources []builder.Source) (*lint.Result, error) {
	pack, options := sources[0].Pack, j.options
	fellBack := j.Pack == "" && pack.Dir == ""
	if fellBack && j.File != "" {
		options.PackAdvice = "; this comes from the built-in pack " + pack.Name + ", so for a prompt of your own add --pack plain"
	}
	options.RenderCommand = func(v builder.Variant) string { return j.Command(pack, v, nil, j.encoding.value) }
	options.UpdateCommand, j.anchor = j.UpdateCommand(pack), anchor(j.sourceFlags, pack)
	result, err := lint.Run(ctx, options, sources...)
	if err != nil {
		return nil, err
	}
	if fellBack && j.Run != nil {
		result.Notes = append(result.Notes, "there is no prompt.yaml here, so no pack's budgets apply; init DIR --run CMD writes them")
	}
	if j.Gating && fellBack && !j.RunsCode() && j.Params == "" {
		result.Notes = append(result.Notes, "there is no prompt.yaml here, so this checked the built-in pack and read none of your files; name yours with FILE, --builder or --pack")
	}
	result.LeftOut = j.LeftOut
	return result, nil
}

// anchor returns the user's file that is nearest to text with no file of its own, if there is one.
func anchor(flags *sourceFlags, pack *builder.Pack) string {
	if file := flags.BuilderFile(); file != "" {
		return text.Relative(file)
	}
	if manifest := pack.Files[0].Name; text.OnDisk(manifest) {
		return manifest
	}
	return ""
}
