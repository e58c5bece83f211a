package sweep

import (
	"iter"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// everything is the "first changed toggle" of the first variant.
const everything = -1

// A space counts through variants like an odometer.
type space struct {
	toggles []builder.Toggle
	// choices are the options in play; "" stands for a toggle that is not applied.
	choices [][]string
	digits  []int
}

func newSpace(source builder.Source) *space {
	s := &space{toggles: source.Pack.Toggles, digits: make([]int, len(source.Pack.Toggles))}
	for _, toggle := range s.toggles {
		pinned, isPinned := source.Set[toggle.Name]
		switch {
		case !source.Can().Vary:
			s.choices = append(s.choices, []string{""})
		case isPinned || source.Params != nil:
			s.choices = append(s.choices, []string{pinned})
		default:
			s.choices = append(s.choices, toggle.Options)
		}
	}
	return s
}

func (s *space) size() int {
	n := 1
	for _, choices := range s.choices {
		n *= len(choices)
	}
	return n
}

// next moves on. Only the toggle that it returns and later ones have changed.
func (s *space) next() (changedFrom int, more bool) {
	for i := len(s.digits) - 1; i >= 0; i-- {
		s.digits[i]++
		if s.digits[i] < len(s.choices[i]) {
			return i, true
		}
		s.digits[i] = 0
	}
	return 0, false
}

// key numbers the current options of some toggles.
func (s *space) key(toggles []int) int {
	key := 0
	for _, t := range toggles {
		key = key*len(s.choices[t]) + s.digits[t]
	}
	return key
}

func (s *space) variant(digits []int) builder.Variant {
	v := make(builder.Variant, len(digits))
	for i, digit := range digits {
		if option := s.choices[i][digit]; option != "" {
			v[s.toggles[i].Name] = option
		}
	}
	return v
}

// Across yields the source's variants that differ in the given toggles, in
// order, with every other toggle at its first option.
func Across(source builder.Source, toggles []int) iter.Seq[builder.Variant] {
	return func(yield func(builder.Variant) bool) {
		s := newSpace(source)
		for i := range s.choices {
			if !slices.Contains(toggles, i) {
				s.choices[i] = s.choices[i][:1]
			}
		}
		for more := true; more && yield(s.variant(s.digits)); {
			_, more = s.next()
		}
	}
}
