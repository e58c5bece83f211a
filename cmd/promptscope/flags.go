package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/skills"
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

func (a *app) addSourceFlags(cmd *cobra.Command) *sourceFlags {
	f, flags := a.addBuilderFlags(cmd), cmd.Flags()
	f.encoding = addEncodingFlag(cmd)
	cmd.SetUsageFunc(func(asked *cobra.Command) error { // the root's is also that of the commands below it
		if asked == cmd && cmd.GroupID != hostGroup {
			f.hideHostFlags(cmd)
		}
		return printUsage(asked)
	})
	flags.Func("pack", "a built-in pack or a folder, as `NAME|DIR` (default: the nearest prompt.yaml, else remoteclaw)", func(pack string) error {
		if f.Pack != "" && text.Relative(f.Pack) != text.Relative(pack) {
			return fmt.Errorf("it is given twice, and only one would be checked; list your prompts in %s and use --all", project.RepositoryName)
		}
		f.Pack = pack
		return nil
	})
	flags.Func("set", "pin a toggle, as `TOGGLE=OPTION`; repeatable", func(set string) error {
		f.Sets = append(f.Sets, set)
		return nil
	})
	flags.StringVar(&f.Params, "params", "", "use exactly the values in a JSON or YAML `FILE` (- for stdin), and no samples")
	flags.StringArrayVar(&f.Values, "value", nil, "fix one param, as `NAME=TEXT`; repeat it for each item of a list")
	flags.StringVar(&f.Message, "message", "", "the incoming message, a JSON or YAML `FILE` with the host's field names")
	flags.StringArrayVar(&f.Tools, "tools", nil, "add the tools in a JSON `FILE`, in a provider's shape or MCP's; repeatable")
	f.addSkillFlags(cmd)
	for _, toggle := range []string{"channel", "hints", "senders", "reactions"} {
		flags.Func(toggle, "short for --set "+toggle+"=`OPTION`", func(option string) error {
			f.Sets = append(f.Sets, toggle+"="+option)
			return nil
		})
		complete(cmd, toggle, func() []string { return f.completions(toggle) })
	}
	complete(cmd, "set", func() []string { return f.completions("") })
	_ = cmd.RegisterFlagCompletionFunc("pack", cobra.FixedCompletions(append(builder.Builtins(), builder.Plain), cobra.ShellCompDirectiveDefault))
	return f
}

// addBuilderFlags adds the flags that name the user's own builder.
func (a *app) addBuilderFlags(cmd *cobra.Command) *sourceFlags {
	f, flags := &sourceFlags{Project: project.Project{Stdin: a.stdin}}, cmd.Flags()
	f.changed = flags.Changed
	flags.StringVar(&f.Builder, "builder", "", "take the text from a function in a TypeScript, JavaScript or Python file, as `FILE[#NAME]`")
	flags.StringVar(&f.Worker, "worker", "", "take the text from `CMD`, which answers each line of JSON params with a line of JSON")
	flags.StringVar(&f.Exec, "exec", "", "take the text from `CMD`, which reads params as JSON and prints one prompt")
	flags.StringArrayVar(&f.Watch, "watch", nil, "count files that match `GLOB` among your builder's sources, as --worker and --exec need; repeatable")
	flags.DurationVar(&f.Timeout, "timeout", 30*time.Second, "time limit for each answer of your builder")
	flags.StringArrayVar(&f.AllowWrite, "allow-write", nil, "let your builder write to the file or folder at `PATH`; repeatable")
	flags.BoolVar(&f.AllowNetwork, "allow-network", false, "let your builder open connections")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		a.own(&f.Project)
		if flags.Changed("pack") && strings.TrimSpace(f.Pack) == "" {
			return errors.New("--pack is empty")
		}
		// An unset shell variable must not make the gate check some other prompt.
		for _, name := range []string{"prompt", "params", "builder", "worker", "exec", "workspace", "host", "snapshot", "message"} {
			if flag := flags.Lookup(name); flag != nil && flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
				return fmt.Errorf("--%s is empty", name)
			}
		}
		if slices.Contains(f.AllowWrite, "") {
			return errors.New("--allow-write is empty")
		}
		if f.Timeout <= 0 {
			return errors.New("--timeout must be above 0")
		}
		return nil
	}
	return f
}

func (f *sourceFlags) addSkillFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Workspace, "workspace", "", "take the assistant's files and skills from `DIR`")
	flags.StringArrayVar(&f.Skills, "skills", nil, "read skills from `SOURCE=DIR`; sources: "+strings.Join(skills.Sources(), ", "))
	flags.StringVar(&f.Host, "host", "", "judge skills by the facts in `FILE` ({os, bins, env, config}), not by this machine")
	flags.StringVar(&f.Snapshot, "snapshot", "", "take the skills from a `FILE` that skills --format snapshot wrote")
}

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

// hideFlags keeps shared flags that change nothing for a command out of its help.
func hideFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().Lookup(name).Hidden = true
	}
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
