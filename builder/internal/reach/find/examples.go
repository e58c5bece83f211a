package find

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// examplesOf returns a few short texts that a regular expression matches, one for each of
// its alternatives. It has none for a pattern that Go cannot parse.
func examplesOf(pattern string) []string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(examples(tree), func(example string) bool { return !isOption(example) })
}

func examples(re *syntax.Regexp) (all []string) {
	const most, longest = 12, 48
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return []string{strings.ToLower(string(re.Rune))}
		}
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		return []string{string(plainest(re.Rune))}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"."}
	case syntax.OpCapture, syntax.OpPlus:
		return examples(re.Sub[0])
	case syntax.OpRepeat:
		return []string{strings.Repeat(examples(re.Sub[0])[0], min(re.Min, longest))}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			all = append(all, examples(sub)...)
		}
	case syntax.OpConcat:
		all = []string{""}
		for _, sub := range re.Sub {
			starts, ends := all, examples(sub)
			all = nil
			for i := range max(len(starts), len(ends)) {
				all = append(all, starts[i%len(starts)]+ends[i%len(ends)])
			}
		}
	default: // it is optional, or matches a place
		return []string{""}
	}
	return all[:min(len(all), most)]
}

// plainest picks a char from the ranges of a class.
func plainest(ranges []rune) rune {
	for _, r := range "a1-" {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= r && r <= pair[1] {
				return r
			}
		}
	}
	return append(ranges, 'a')[0]
}
