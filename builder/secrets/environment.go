package secrets

import (
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A variable is one secret of the environment.
type variable struct {
	name  string
	forms []string
}

// An environment has the secrets of some NAME=value entries.
type environment struct {
	entries   []string
	variables []variable
	// tails has each end of each secret, in lower case, by its first bytes.
	tails map[string][]string
	// wholes are the secrets in lower case.
	wholes []string
}

var lastEnvironment atomic.Pointer[environment]

// currentEnvironment follows a program that sets variables as it runs.
func currentEnvironment() *environment {
	entries, e := os.Environ(), lastEnvironment.Load()
	if e == nil || !slices.Equal(e.entries, entries) {
		e = readEnvironment(entries)
		lastEnvironment.Store(e)
	}
	return e
}

var passwordInURL = text.LazyRegexp(`://[^\s:/@]*:([^\s/]+)@`)

func readEnvironment(entries []string) *environment {
	e := &environment{entries: entries, tails: map[string][]string{}}
	for _, entry := range slices.Sorted(slices.Values(entries)) {
		name, value, _ := strings.Cut(entry, "=")
		if namesSecret(name) {
			e.add(name, strings.TrimSpace(value))
		}
		for _, m := range passwordInURL().FindAllStringSubmatch(value, -1) {
			e.add(name, m[1])
			if decoded, err := url.PathUnescape(m[1]); err == nil && decoded != m[1] {
				e.add(name, decoded)
			}
		}
	}
	return e
}

func (e *environment) add(name, value string) {
	if !couldBeSecret(value) {
		return
	}
	e.variables = append(e.variables, variable{name, slices.Compact(escapedForms(value))})
	lower := string(lowerASCII(value))
	e.wholes = append(e.wholes, lower)
	for i := 0; i+shortest <= len(lower); i++ {
		e.tails[lower[i:i+shortest]] = append(e.tails[lower[i:i+shortest]], lower[i:])
	}
}

func (e *environment) find(s string) (found []Secret) {
	for _, v := range e.variables {
		for _, form := range v.forms {
			for start, end := range text.Occurrences(s, form) {
				found = append(found, Secret{Kind: "the value of $" + v.name, Variable: v.name, Label: start, Start: start, End: end})
			}
		}
	}
	return found
}

// pieces calls hide for each telling part of a secret in s, in any letter case, as an excerpt or an id leaves one.
func (e *environment) pieces(s string, hide func(start, end int)) {
	if len(e.variables) == 0 {
		return
	}
	lower := string(lowerASCII(s))
	for at := 0; at+shortest <= len(lower); at++ {
		size := 0
		for _, tail := range e.tails[lower[at:at+shortest]] {
			size = max(size, sharedStart(lower[at:], tail))
		}
		// A short run of letters may be a word that the secret is made from.
		piece := lower[at : at+size]
		if size >= 2*shortest || strings.ContainsFunc(piece, unicode.IsDigit) || slices.Contains(e.wholes, piece) {
			hide(at, at+size)
			at += size - shortest
		}
	}
}

func sharedStart(a, b string) (size int) {
	for size < min(len(a), len(b)) && a[size] == b[size] {
		size++
	}
	return size
}
