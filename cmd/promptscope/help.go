package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/project"
)

// flagGroups sort the flags that commands share. A command's own flags come before them.
var flagGroups = []struct {
	title string
	names []string
}{
	{"Which prompt", append([]string{"all", "prompt"}, flagNames(project.AboutPrompt, project.AboutBuilder)...)},
	{"What your builder may do", flagNames(project.AboutGuard)},
	{"Which variant", append(flagNames(project.AboutVariant), shorthands...)},
	{"For the chat host", hostFlags},
}

var hostFlags = append(flagNames(project.AboutHost), "history", "heartbeat")

func flagNames(topics ...project.Topic) (names []string) {
	for _, flag := range new(project.Project).Flags(topics...) {
		names = append(names, flag.Name)
	}
	return names
}

// showOnly keeps the other source flags, which change nothing for a command, out of its help.
func showOnly(cmd *cobra.Command, shown ...string) {
	for _, name := range slices.Concat(flagNames(), shorthands, []string{"encoding"}) {
		cmd.Flags().Lookup(name).Hidden = !slices.Contains(shown, name)
	}
}

// addGroup adds commands under a title of their own in the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// hideHostFlags leaves the chat host's flags out of the help, unless the user's pack has a use for them.
func (f *sourceFlags) hideHostFlags(cmd *cobra.Command) {
	pack, err := f.LoadPack()
	if err != nil || f.Pack == "" && pack.Dir == "" {
		pack = &builder.Pack{}
	}
	isAssistant := pack.Workspace != nil || pack.SkillLimits != nil || pack.Param(host.InboundParam) != nil
	for _, name := range slices.Concat(shorthands, hostFlags, []string{"reserve"}) {
		if flag := cmd.Flags().Lookup(name); flag != nil && pack.Toggle(name) == nil && !isAssistant {
			flag.Hidden = true
		}
	}
}

// printUsage stands in for cobra's, which has one list of flags and sorts commands by name.
func printUsage(cmd *cobra.Command) error {
	var out strings.Builder
	out.WriteString("Usage:\n  " + cmd.UseLine() + "\n")
	if cmd.HasAvailableSubCommands() {
		out.WriteString("  " + cmd.CommandPath() + " COMMAND\n")
	}
	if cmd.HasExample() {
		out.WriteString("\nExamples:\n" + cmd.Example + "\n")
	}
	groups := cmd.Groups()
	if len(groups) == 0 {
		groups = []*cobra.Group{{Title: "Commands:"}}
	}
	for _, group := range groups {
		title := "\n" + group.Title + "\n"
		for _, sub := range cmd.Commands() {
			if sub.GroupID == group.ID && !sub.Hidden {
				out.WriteString(title + "  " + sub.Name() + strings.Repeat(" ", max(2, 12-len(sub.Name()))) + sub.Short + "\n")
				title = ""
			}
		}
	}
	out.WriteString(flagUsages(cmd.Flags()))
	if flag := cmd.Flags().Lookup("workspace"); flag != nil && flag.Hidden {
		out.WriteString("\nWith --pack assistant, --help also lists the flags for a chat host.\n")
	}
	if cmd.HasAvailableSubCommands() {
		out.WriteString("\n" + cmd.CommandPath() + " COMMAND --help says more about each.\n")
	}
	cmd.Print(out.String())
	return nil
}

func flagUsages(all *pflag.FlagSet) string {
	const width = 100
	own, shared, grouped := pflag.NewFlagSet("", pflag.ContinueOnError), "", []string{}
	for _, group := range flagGroups {
		set := pflag.NewFlagSet("", pflag.ContinueOnError)
		set.SortFlags = false
		for _, name := range group.names {
			if flag := all.Lookup(name); flag != nil {
				set.AddFlag(flag)
			}
			grouped = append(grouped, name)
		}
		if set.HasAvailableFlags() {
			shared += "\n" + group.title + ":\n" + set.FlagUsagesWrapped(width)
		}
	}
	all.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(grouped, flag.Name) {
			own.AddFlag(flag)
		}
	})
	return "\nFlags:\n" + own.FlagUsagesWrapped(width) + shared
}
