package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

// defaultWindow is a context window that most current models reach.
const defaultWindow = 128_000

// sourceFlags say where a command's prompts come from, and how they are counted.
type sourceFlags struct {
	project.Project
	encoding *choice
	// all and prompt choose among the entries of the repository.
	all        bool
	prompt     string
	repository *project.Repository
	changed    func(flag string) bool
}

// shorthands are the toggles of the built-in packs that have a flag of their own.
var shorthands = []string{"channel", "hints", "senders", "reactions"}

func (a *app) addSourceFlags(cmd *cobra.Command) *sourceFlags {
	f := a.addProjectFlags(cmd)
	f.encoding = addEncodingFlag(cmd)
	cmd.SetUsageFunc(func(asked *cobra.Command) error { // the root's is also that of the commands below it
		if asked == cmd && cmd.GroupID != hostGroup {
			f.hideHostFlags(cmd)
		}
		return printUsage(asked)
	})
	for _, toggle := range shorthands {
		cmd.Flags().Func(toggle, "short for --set "+toggle+"=`OPTION`", func(option string) error {
			f.Sets = append(f.Sets, toggle+"="+option)
			return nil
		})
		complete(cmd, toggle, func() []string { return f.completions(toggle) })
	}
	complete(cmd, "set", func() []string { return f.completions("") })
	packs := append(builder.Builtins(), builder.Plain)
	_ = cmd.RegisterFlagCompletionFunc("pack", cobra.FixedCompletions(packs, cobra.ShellCompDirectiveDefault))
	return f
}

// addProjectFlags adds the project's flags about some topics, or else all.
func (a *app) addProjectFlags(cmd *cobra.Command, topics ...project.Topic) *sourceFlags {
	f := &sourceFlags{Project: project.Project{Stdin: a.stdin}, changed: cmd.Flags().Changed}
	for _, flag := range f.Flags(topics...) {
		f.add(cmd, flag)
	}
	cmd.PreRunE = func(*cobra.Command, []string) error {
		a.own(&f.Project)
		return f.check()
	}
	return f
}

func (f *sourceFlags) add(cmd *cobra.Command, flag project.Flag) {
	switch field := flag.Field.(type) {
	case *string:
		cmd.Flags().Func(flag.Name, flag.Usage, func(given string) error {
			if field == &f.Pack && f.Pack != "" && text.Relative(f.Pack) != text.Relative(given) {
				return fmt.Errorf("it is given twice, and only one would be checked; list your prompts in %s and use --all",
					project.RepositoryName)
			}
			*field = given
			return nil
		})
	case *[]string:
		cmd.Flags().Func(flag.Name, flag.Usage, func(given string) error {
			*field = append(*field, given)
			return nil
		})
	case *bool:
		cmd.Flags().BoolVar(field, flag.Name, false, flag.Usage)
	case *time.Duration:
		cmd.Flags().DurationVar(field, flag.Name, 0, flag.Usage)
	}
}

// check refuses empty flags: an unset shell variable must not make the gate check some other prompt.
func (f *sourceFlags) check() error {
	for _, flag := range append(f.Flags(), project.Flag{Name: "prompt", Field: &f.prompt}) {
		empty := false
		switch field := flag.Field.(type) {
		case *string:
			empty = f.changed(flag.Name) && isBlank(*field)
		case *[]string:
			empty = slices.ContainsFunc(*field, isBlank)
		}
		if empty {
			return fmt.Errorf("--%s is empty", flag.Name)
		}
	}
	if f.changed("timeout") && f.Timeout <= 0 {
		return errors.New("--timeout must be above 0")
	}
	return nil
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// open loads the source that the flags describe, and its token counter.
func (a *app) open(f *sourceFlags) (builder.Source, *tokens.Counter, error) {
	source, err := f.Open()
	if err != nil {
		return source, nil, err
	}
	if remark := f.Overlooked(source.Pack); remark != "" {
		a.say("%s", remark)
	}
	counter, err := a.admit(f, source)
	return source, counter, err
}

// admit checks an opened source, learns its secrets, and returns its counter.
func (a *app) admit(f *sourceFlags, source builder.Source) (*tokens.Counter, error) {
	a.mu.Lock()
	a.secrets = append(a.secrets, source.Secrets()...)
	a.mu.Unlock()
	if err := lint.Validate(source.Pack); err != nil {
		return nil, err
	}
	return tokens.New(f.encoding.value)
}

// completions lists the options of a toggle, or with no name every TOGGLE=OPTION.
func (f *sourceFlags) completions(name string) []string {
	pack, err := f.LoadPack()
	if err != nil {
		return nil
	}
	var words []string
	for _, toggle := range pack.Toggles {
		for _, option := range toggle.Options {
			if name == "" {
				words = append(words, toggle.Name+"="+option)
			} else if toggle.Name == name {
				words = append(words, option)
			}
		}
	}
	return words
}

func complete(cmd *cobra.Command, flag string, words func() []string) {
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return words(), cobra.ShellCompDirectiveNoFileComp
	})
}
