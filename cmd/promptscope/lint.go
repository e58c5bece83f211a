package main

import (
	"errors"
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
		Example: `  promptscope lint --pack ./prompt --strict
  promptscope lint --pack ./prompt --builder src/prompt.ts --format github
  promptscope lint system.md --pack plain --under-tokens 2000 --forbid TODO`,
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", report.Formats()...)
	var options lint.Options
	addNumberFlag(cmd, &options.UnderChars, "under-chars", 1, "replace the budgets in chars with this one")
	addNumberFlag(cmd, &options.UnderBytes, "under-bytes", 1, "replace the budgets in bytes with this one")
	addNumberFlag(cmd, &options.UnderTokens, "under-tokens", 1, "replace the budgets in tokens with this one")
	cmd.Flags().StringArrayVar(&options.Forbid, "forbid", nil, "also forbid `TEXT`; repeatable")
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "fail on warnings too")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if slices.ContainsFunc(options.Forbid, func(s string) bool { return strings.TrimSpace(s) == "" }) {
			return errors.New("--forbid is empty")
		}
		sources, err := flags.OpenAll(args)
		if err == nil {
			options.Counter, err = a.admit(flags, sources[0])
		}
		if err != nil {
			return err
		}
		ctx, stop := a.interruptible()
		defer stop()
		fellBack := flags.Pack == "" && sources[0].Pack.Dir == ""
		if fellBack && flags.File != "" {
			options.PackAdvice = "; this comes from the built-in pack " + sources[0].Pack.Name + ", so for a prompt of your own add --pack plain"
		}
		var eraseProgress func()
		options.Progress, eraseProgress = a.progress(flags)
		options.RenderCommand = func(v builder.Variant) string { return flags.Command(sources[0].Pack, v, nil, flags.encoding.value) }
		options.UpdateCommand = flags.UpdateCommand(sources[0].Pack)
		result, err := lint.Run(ctx, options, sources...)
		eraseProgress()
		if err = a.settled(err); err != nil {
			return err
		}
		if flags.Gating && fellBack && !flags.HasBuilder() && flags.Params == "" {
			result.Notes = append(result.Notes, "there is no prompt.yaml here, so this checked the built-in pack and read none of your files; name yours with FILE, --builder or --pack")
		}
		result.LeftOut = flags.LeftOut
		color := a.outIsTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if err := report.Write(a.stdout, format.value, result, report.Options{Version: versionString(), Color: color, Anchor: anchor(flags, sources[0].Pack)}); err != nil {
			return err
		}
		if !result.OK {
			return errFindings
		}
		return nil
	}
	return cmd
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
