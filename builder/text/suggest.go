package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown words the error for a name that is not among the valid ones. It
// suggests the nearest, and lists them all if none is close.
func Unknown(what, name string, valid []string) string {
	name = Head(name, 80, Chars)
	message := fmt.Sprintf("unknown %s %q", what, name)
	if len(valid) == 0 {
		return message + "; there are none"
	}
	nearest, distance := Nearest(name, valid)
	if distance <= max(2, Chars(name)/3) {
		return fmt.Sprintf("%s; did you mean %q?", message, nearest)
	}
	const mostListed = 30
	listed := strings.Join(valid[:min(len(valid), mostListed)], ", ")
	if len(valid) > mostListed {
		listed += ", …"
	}
	return fmt.Sprintf("%s; the nearest is %q, of: %s", message, nearest, listed)
}

// Nearest returns the candidate fewest edits away from name, ignoring case. Two
// swapped letters are one edit, and the likeliest.
func Nearest(name string, candidates []string) (nearest string, distance int) {
	name = strings.ToLower(name)
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }
	for i, candidate := range candidates {
		d := levenshtein.ComputeDistance(name, strings.ToLower(candidate))
		swapped := d == 2 && letters(name) == letters(strings.ToLower(candidate))
		if swapped {
			d = 1
		}
		if i == 0 || d < distance || d == distance && swapped {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}
