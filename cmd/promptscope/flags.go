package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
)

// defaultWindow is a context window that most current models reach.
const defaultWindow = 128_000

// sourceFlags say where a command's prompts come from.
type sourceFlags struct {
	pack, params, exec string
	sets, values       []string
	timeout            time.Duration
	encoding           *choice
	inputFlags

	// file is a prompt file given as an argument.
	file string
	// gating makes a pack that the search missed an error.
	gating bool
}

func addSourceFlags(cmd *cobra.Command) *sourceFlags {
	f, flags := &sourceFlags{encoding: addEncodingFlag(cmd)}, cmd.Flags()
	flags.StringVar(&f.pack, "pack", "", "a built-in pack or a folder, as `NAME|DIR` (default: the nearest prompt.yaml, else remoteclaw)")
	flags.Func("set", "pin a toggle, as `TOGGLE=OPTION`; repeatable", func(set string) error {
		f.sets = append(f.sets, set)
		return nil
	})
	flags.StringVar(&f.params, "params", "", "use exactly the values in a JSON or YAML `FILE` (- for stdin), and no samples")
	flags.StringArrayVar(&f.values, "value", nil, "fix one param, as `NAME=TEXT`; repeat it for each item of a list")
	flags.StringVar(&f.exec, "exec", "", "take the text from `CMD`, which reads params as JSON and prints the prompt")
	flags.DurationVar(&f.timeout, "timeout", 30*time.Second, "time limit for each run of a command")
	flags.StringVar(&f.message, "message", "", "the incoming message, a JSON or YAML `FILE` with the host's field names")
	f.addSkillFlags(cmd)
	for _, toggle := range []string{"channel", "hints", "senders", "reactions"} {
		flags.Func(toggle, "short for --set "+toggle+"=`OPTION`", func(option string) error {
			f.sets = append(f.sets, toggle+"="+option)
			return nil
		})
		complete(cmd, toggle, func() []string { return f.completions(toggle) })
	}
	complete(cmd, "set", func() []string { return f.completions("") })
	_ = cmd.RegisterFlagCompletionFunc("pack", cobra.FixedCompletions(builder.Builtins(), cobra.ShellCompDirectiveDefault))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		// An unset shell variable must not make the gate check some other prompt.
		for _, name := range []string{"pack", "params", "exec", "workspace", "host", "snapshot", "message"} {
			if flag := flags.Lookup(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
				return fmt.Errorf("--%s is empty", name)
			}
		}
		if f.timeout <= 0 {
			return errors.New("--timeout must be above 0")
		}
		return nil
	}
	return f
}

// hideFlags keeps shared flags that change nothing for a command out of its help.
func hideFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().Lookup(name).Hidden = true
	}
}

// completions lists the options of a toggle, or with no name every TOGGLE=OPTION.
func (f *sourceFlags) completions(name string) []string {
	pack, err := f.loadPack()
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
