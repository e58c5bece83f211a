package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func (a *app) rootCommand() *cobra.Command {
	root := a.previewCommand()
	root.Version = versionString()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		a.renderCommand(), a.lintCommand(), a.budgetCommand(), a.diffCommand(),
		a.countCommand(), a.initCommand(), a.rulesCommand(), a.skillsCommand(), a.turnCommand(), a.replyCommand(),
	)
	return root
}
