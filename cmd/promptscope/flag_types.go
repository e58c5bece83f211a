package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A choice is a flag with a fixed set of values, the default first.
type choice struct {
	name, value string
	valid       []string
}

func addChoiceFlag(cmd *cobra.Command, name string, valid ...string) *choice {
	c := &choice{name: name, value: valid[0], valid: valid}
	cmd.Flags().Var(c, name, "one of: "+strings.Join(valid, ", "))
	complete(cmd, name, func() []string { return valid })
	return c
}

func addEncodingFlag(cmd *cobra.Command) *choice {
	return addChoiceFlag(cmd, "encoding", tokens.Encodings()...)
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(s string) error {
	if !slices.Contains(c.valid, strings.ToLower(s)) {
		return errors.New(text.Unknown(c.name, s, c.valid))
	}
	c.value = strings.ToLower(s)
	return nil
}

// A number is a flag for a whole number with a lower bound.
type number struct {
	value *int
	least int
}

func addNumberFlag(cmd *cobra.Command, value *int, name string, least int, usage string) {
	cmd.Flags().Var(number{value, least}, name, usage)
}

func (n number) String() string { return strconv.Itoa(max(0, *n.value)) }
func (n number) Type() string   { return "N" }

func (n number) Set(s string) (err error) {
	if *n.value, err = strconv.Atoi(s); err != nil || *n.value < n.least {
		return fmt.Errorf("it must be a whole number of at least %d", n.least)
	}
	return nil
}
