// Package environ says which environment variables a pack may set for a builder, and which are the stand-in's.
package environ

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
)

// Key is what an option lists its variables under.
const Key = "$env"

// Changes are made to the environment that a process starts with. Nil unsets a variable.
type Changes map[string]*string

// String is the same for equal changes only, and is empty for none.
func (c Changes) String() string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		all.WriteString(name)
		if c[name] != nil {
			all.WriteString("=" + *c[name])
		}
		all.WriteByte(0)
	}
	return all.String()
}

// Effective leaves out the changes that our own environment has already.
func (c Changes) Effective() Changes {
	effective := maps.Clone(c)
	maps.DeleteFunc(effective, func(name string, to *string) bool {
		own, isSet := os.LookupEnv(name)
		return to == nil && !isSet || to != nil && isSet && *to == own
	})
	return effective
}

// Apply returns some NAME=value entries with the changes made.
func (c Changes) Apply(entries []string) []string {
	entries = slices.Clone(entries)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		entries = slices.DeleteFunc(entries, func(entry string) bool {
			own, _, _ := strings.Cut(entry, "=")
			return own == name || runtime.GOOS == "windows" && strings.EqualFold(own, name)
		})
		if c[name] != nil {
			entries = append(entries, name+"="+*c[name])
		}
	}
	return entries
}
