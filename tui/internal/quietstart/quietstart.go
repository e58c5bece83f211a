// Package quietstart keeps Bubble Tea from querying the terminal when it is
// imported. On a terminal that does not answer, that would print escape bytes
// and stall every command, lint too, for five seconds.
//
// It must import nothing but os, so that it is initialised before Bubble Tea.
package quietstart

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it from the init of a package that imports Bubble Tea.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
