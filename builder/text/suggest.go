package text

import (
	"fmt"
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

// Nearest returns the candidate fewest edits away from name, ignoring case.
func Nearest(name string, candidates []string) (nearest string, distance int) {
	name, distance = strings.ToLower(name), -1
	for _, candidate := range candidates {
		d := levenshtein.ComputeDistance(name, strings.ToLower(candidate))
		// On a tie, a name of the same length is likely to have two letters swapped.
		if distance < 0 || d < distance || d == distance && len(candidate) == len(name) && len(nearest) != len(name) {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}
