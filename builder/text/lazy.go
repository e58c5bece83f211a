package text

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles a constant pattern when it is first used, which keeps that work
// out of the start of commands that do not need it.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
