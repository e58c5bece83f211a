package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/scaffold"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a pack: for your own command or builder, or a copy of a built-in one",
		Long: `With --run, run your own command against a stand-in for the provider, and write a pack that gates the requests
that it sends. With --builder, --worker or --exec, explore your builder and write a pack that gates it: a toggle for each
param that takes a branch, its headings as sections, and budgets a little above today's worst case.
Exploring calls your code with values that you did not write, behind a guard that lets it write no file and open no
connection. Without a builder, copy a built-in pack to edit.
Only --update changes a pack that is there already.`,
		Example: `  promptscope init prompt --run 'pytest tests/agent' --prompt chat
  promptscope init prompt --builder src/prompt.ts
  promptscope init prompt --builder src/prompt.ts --params sample.json
  promptscope init prompt --builder src/prompt.ts --update
  promptscope init prompt --from starter`,
	}
	from := addChoiceFlag(cmd, "from", append(builder.Builtins(), builder.Plain, builder.Starter)...)
	flags := a.addProjectFlags(cmd, project.AboutBuilder, project.AboutGuard)
	cmd.Flags().StringVar(&flags.Params, "params", "", "a JSON or YAML `FILE` with a sample of your builder's params, to start from")
	noExplore := cmd.Flags().Bool("no-explore", false, "make up no values: only the sample's bools become toggles")
	update := cmd.Flags().Bool("update", false, "bring the pack in DIR up to date with the code, and rewrite its unseen list")
	cmd.Flags().StringVar(&flags.prompt, "prompt", "", "also list it under this `NAME` in "+project.RepositoryName+"; with --update and no DIR, update that prompt")
	cmd.Flags().BoolVar(&flags.all, "all", false, "with --update: update the pack of each builder in "+project.RepositoryName)
	for _, other := range []string{"from", "params", "no-explore"} {
		cmd.MarkFlagsMutuallyExclusive("update", other)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case *update && len(args) == 0 && (flags.all || flags.prompt != ""):
			return a.updateListed(flags)
		case flags.all:
			return errors.New("--all goes with --update, and takes no DIR")
		case len(args) != 1 || args[0] == "":
			return errors.New("init needs one folder to write to, as in: promptscope init prompt")
		case *update && !flags.RunsCode():
			return errors.New("--update explores your own builder; name that with --builder, --worker or --exec, or a command with --run")
		case *update:
			return a.updatePack(args[0], flags)
		case flags.Params != "" && !flags.HasBuilder():
			return errors.New("--params is a sample for your own builder; name that with --builder, --worker or --exec")
		case flags.Run != nil && cmd.Flags().Changed("from"):
			return errors.New("--from gives a builder its params, and a command takes none")
		case flags.RunsCode() && !cmd.Flags().Changed("from"):
			return a.newPack(args[0], "", *noExplore, flags)
		}
		return a.newPack(args[0], from.value, *noExplore, flags)
	}
	return cmd
}

func (a *app) newPack(dir, from string, noExplore bool, flags *sourceFlags) (err error) {
	if flags.prompt != "" {
		if err := scaffold.CanList(flags.prompt); err != nil {
			return err
		}
		if given := flags.BuilderFlags(); lint.Mask(given) != given {
			return errors.New("the command holds a secret, which would be written to " + project.RepositoryName + "; have it read that from the environment")
		}
	}
	named := project.Quote(dir)
	if slices.Contains(builder.Builtins(), dir) {
		named = "./" + dir
	}
	named = strings.TrimSpace("--pack " + named + " " + flags.BuilderFlags())
	if flags.prompt != "" {
		named = "--prompt " + project.Quote(flags.prompt)
	}
	write := scaffold.Explore
	if noExplore {
		write = scaffold.Write
	}
	var made *scaffold.Report
	if flags.RunsCode() {
		made, err = a.scaffold(flags, func(ctx context.Context, options lint.Options) (*scaffold.Report, error) {
			return write(ctx, dir, from, &flags.Project, options)
		})
	} else {
		err = builder.Init(dir, from)
	}
	if err == nil && flags.prompt != "" {
		var list string
		if list, err = scaffold.List(flags.prompt, dir, &flags.Project); err == nil {
			a.print("Listed %s in %s", flags.prompt, list)
		}
	}
	if err != nil {
		return err
	}
	if made != nil {
		return a.printNewPack(dir, named, made)
	}
	a.print("Copied pack %s to %s", from, project.Quote(dir))
	switch {
	case from != builder.Plain:
	case flags.prompt != "":
		a.print("  it has no text of its own, so give the entry your prompt files, as in files: [system.md]")
	default:
		named += " FILE"
	}
	a.print("  preview it:  promptscope %s\n  gate it:     promptscope lint %[1]s", named)
	return nil
}

// updateListed goes on after a prompt that fails.
func (a *app) updateListed(flags *sourceFlags) error {
	jobs, err := a.jobs(flags, nil, lint.Options{})
	errs, updated := []error{err}, 0
	for _, j := range jobs {
		if !j.RunsCode() || strings.HasPrefix(j.Pack, "builtin:") {
			continue
		}
		if updated++; j.err == nil {
			j.Params = "" // the pack has the samples
			j.err = a.updatePack(j.Pack, j.sourceFlags)
		}
		if j.Close(); errors.Is(j.err, context.Canceled) {
			return j.err
		} else if j.err != nil {
			errs = append(errs, fmt.Errorf("prompt %s: %w", j.Prompt, j.err))
		}
	}
	if updated == 0 && err == nil {
		a.print("There is no builder with a pack of its own to update")
	}
	return errors.Join(errs...)
}
