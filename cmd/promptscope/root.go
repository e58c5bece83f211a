package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

const hostGroup = "See what the chat host would do"

func init() { cobra.EnableCommandSorting = false }

func (a *app) rootCommand() *cobra.Command {
	root := a.previewCommand()
	root.Version = versionString()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})

	addGroup(root, "Gate and review a prompt", a.initCommand(), a.lintCommand(), a.diffCommand(), a.budgetCommand(), a.renderCommand())
	addGroup(root, hostGroup, a.skillsCommand(), a.turnCommand(), a.replyCommand())
	addGroup(root, "More", a.rulesCommand(), a.countCommand())
	root.SetHelpCommandGroupID("More")
	root.SetCompletionCommandGroupID("More")
	return root
}
