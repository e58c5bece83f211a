package sweep

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
)

// A space is the variants of a source. Its dimensions are the pack's toggles, and
// then its choices.
type space struct {
	names []string
	// options are those in play; "" stands for a dimension that a variant does not name.
	options [][]string
	toggles int
	// growth is the dimension of the toggle "values", and filler that of its filler; or -1.
	growth, filler int
}

// A setting gives some dimensions an option each, in the order of the dimensions.
// All others are at their first.
type setting []pick

type pick struct{ dimension, option int }

func newSpace(source builder.Source) *space {
	pack := source.Pack
	s := &space{toggles: len(pack.Toggles), growth: -1, filler: -1}
	if pack.Grows() {
		s.growth = s.toggles - 1
	}
	for i, toggle := range slices.Concat(pack.Toggles, pack.Choices) {
		options, isChoice := toggle.Options, i >= s.toggles
		isFiller := isChoice && toggle.At.File == nil // the one choice that nobody has declared
		if pinned := source.Set[toggle.Name]; !source.TakesParams() && !toggle.PicksRequest() {
			options = []string{""}
		} else if pinned != "" || source.Params != nil {
			options = []string{pinned}
		} else if isChoice && !isFiller && source.Program != nil { // no value is made up for the user's code
			options = slices.DeleteFunc(slices.Clone(options), func(option string) bool { return option != toggle.Options[0] && !toggle.Listed(option) })
		}
		if isChoice && options[0] == toggle.Options[0] {
			options = append([]string{""}, options[1:]...)
		}
		if isFiller {
			s.filler = i
		}
		s.names, s.options = append(s.names, toggle.Name), append(s.options, options)
	}
	return s
}

// pinChoices takes them out of the sweep.
func (s *space) pinChoices() {
	for d := s.toggles; d < len(s.options); d++ {
		s.options[d] = s.options[d][:1]
	}
}

func (s *space) allToggles() []int {
	all := make([]int, s.toggles)
	for i := range all {
		all[i] = i
	}
	return all
}

// read returns the dimensions that can change a section.
func (s *space) read(spec *builder.SectionSpec) []int {
	dimensions := slices.Clone(spec.Toggles)
	for _, choice := range spec.Choices {
		if d := s.toggles + choice; len(s.options[d]) > 1 || s.options[d][0] != "" {
			dimensions = append(dimensions, d)
		}
	}
	return dimensions
}

// size is the number of settings of some dimensions, or the largest int.
func (s *space) size(dimensions []int) int {
	n := 1
	for _, d := range dimensions {
		n = saturated(n, len(s.options[d]))
	}
	return n
}

func saturated(a, b int) int {
	if b > 0 && a > math.MaxInt/b {
		return math.MaxInt
	}
	return a * b
}

// settings yields those of some dimensions, the first changing slowest. It reuses its slice.
func (s *space) settings(dimensions []int) iter.Seq[setting] {
	return odometer(dimensions, func(d int) int { return len(s.options[d]) })
}

func odometer(dimensions []int, size func(dimension int) int) iter.Seq[setting] {
	return func(yield func(setting) bool) {
		current := make(setting, len(dimensions))
		for i, d := range dimensions {
			current[i].dimension = d
		}
		for yield(current) {
			i := len(current) - 1
			for ; i >= 0 && current[i].option == size(current[i].dimension)-1; i-- {
				current[i].option = 0
			}
			if i < 0 {
				return
			}
			current[i].option++
		}
	}
}

// named returns just the dimensions that a setting has.
func (s *space) named(set setting) builder.Variant {
	v := make(builder.Variant, len(set))
	for _, p := range set {
		if option := s.options[p.dimension][p.option]; option != "" {
			v[s.names[p.dimension]] = option
		}
	}
	return v
}

// variant returns the whole variant of a setting.
func (s *space) variant(set setting) builder.Variant {
	v := builder.Variant{}
	for d, options := range s.options {
		if options[0] != "" {
			v[s.names[d]] = options[0]
		}
	}
	maps.Copy(v, s.named(set))
	return v
}

// merged returns the setting that is both, unless they disagree.
func merged(a, b setting) (both setting, ok bool) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].dimension < b[0].dimension:
			both, a = append(both, a[0]), a[1:]
		case a[0].dimension > b[0].dimension:
			both, b = append(both, b[0]), b[1:]
		case a[0].option != b[0].option:
			return nil, false
		default:
			both, a, b = append(both, a[0]), a[1:], b[1:]
		}
	}
	return append(append(both, a...), b...), true
}

// settingOf is the opposite of named, for some dimensions. It fails for an option that is not in play.
func (s *space) settingOf(v builder.Variant, dimensions []int) (set setting, ok bool) {
	for _, d := range dimensions {
		option, named := v[s.names[d]]
		i := slices.Index(s.options[d], option)
		if i < 0 && named {
			return nil, false
		}
		set = append(set, pick{d, max(0, i)})
	}
	return set, true
}
