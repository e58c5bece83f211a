package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
)

func TestCornersOfTheProof(t *testing.T) {
	const budget = "budgets: [{id: b, under: {chars: 99}}]\nrules: {unused: \"off\"}\n"
	for name, c := range map[string]struct {
		manifest, main, rules string
		worst                 int
	}{
		"a required param falls back to its default": {
			manifest: "params: {p: {required: true, sample: a, default: abcdefgh, maxChars: 2}}", main: "{{.p}}", worst: 8,
		},
		"a longest does not hide a oneOf": {
			manifest: "params: {p: {oneOf: [a, bb], sample: a, longest: bb}, q: {sample: x, maxChars: 3}}",
			main:     `{{if eq .p "a"}}12345{{end}}{{.q}}`, worst: 8,
		},
		"a key that is absent prints more": {
			manifest: "params: {k: {oneOf: [a, b], sample: a}, m: {type: object, maxChars: 2}}",
			main:     "{{if index .m .k}}x{{else}}much longer{{end}}", rules: "unbounded", worst: 11,
		},
		"a blank item takes the other branch": {
			manifest: "params: {l: {type: list, verbatim: true, maxItems: 2, maxChars: 1, sample: [a]}}",
			main:     "-{{range .l}}{{if .}}x{{else}}longer{{end}}{{end}}", rules: "unbounded", worst: 3,
		},
	} {
		result := check(t, builder.Source{Pack: packOf(t, "-- prompt.yaml --\n"+budget+c.manifest+"\n-- main.md --\n"+c.main)})
		rule, _, _ := strings.Cut(places(result), " ")
		assert.Equal(t, c.rules, rule, name)
		assert.Equal(t, c.worst, result.Budgets[0].Worst, name)
	}
}

func TestEveryBranchOfAWideSectionIsRead(t *testing.T) {
	var params, main strings.Builder
	for i := range 12 {
		fmt.Fprintf(&params, "  b%d: {type: bool}\n", i)
		fmt.Fprintf(&main, "{{if .b%d}}Line {name%[1]d}.{{end}}\n", i)
	}
	assert.Len(t, check(t, builder.Source{Pack: packOf(t, "-- prompt.yaml --\nparams:\n"+params.String()+"-- main.md --\nHi.\n"+main.String())}).Findings, 12)
}

func TestASecretFormedInOneMixOfAWideSectionIsFound(t *testing.T) {
	params, main := "  key: {type: bool}\n  id: {type: bool}\n  other: {type: bool}\n", ""
	for i := range 10 {
		params += fmt.Sprintf("  b%d: {type: bool}\n", i)
		main += fmt.Sprintf("{{if .b%d}}Line %[1]d.{{end}}\n", i)
	}
	main += "{{if .key}}AKIA{{end}}{{if .other}}{{else}} {{end}}{{if .id}}{{else}}Q7RZ3M5TW2XN6BVC{{end}} end"
	result := check(t, builder.Source{Pack: packOf(t, "-- prompt.yaml --\nparams:\n"+params+"-- main.md --\n"+main)})
	require.Len(t, result.Findings, 1)
	assert.Equal(t, "secret", result.Findings[0].Rule)
}

func TestTextsOfDifferentVariantsDoNotMeet(t *testing.T) {
	result := check(t, builder.Source{Pack: packOf(t, `-- prompt.yaml --
toggles: {t: {x: {}, y: {}}, u: {p: {}, q: {}}}
forbidden: [one two]
sections: [{id: a, file: a.md, when: {t: y}}, {id: b, file: b.md, when: {t: x}}, {id: c, file: b.md, when: {u: q}}]
-- a.md --
one
-- b.md --
two`)})
	require.Len(t, result.Findings, 1)
	assert.Equal(t, builder.Variant{"t": "y", "u": "q"}, result.Findings[0].Variant)
}

func TestATieAmongABuildersOutputsGoesToTheFirst(t *testing.T) {
	pack := packOf(t, "-- prompt.yaml --\nparams: {p: {}}\ntoggles: {t: {x: {p: a}, y: {p: b}}}\nbudgets: [{id: b, under: {chars: 99}}]\n-- main.md --\n")
	result := check(t, builder.Source{Pack: pack, Program: answers(func(string) string { return "Same." })})
	assert.Equal(t, "x", result.Budgets[0].Variant["t"])
}

func TestAKeyThatOnlyTheCatalogueKnowsIsAWarning(t *testing.T) {
	result := checkText(t, "Use dop_v1_"+strings.Repeat("3fa94c1e07b85d62", 4)+" there.")
	require.Len(t, result.Findings, 1)
	assert.EqualValues(t, "warning", result.Findings[0].Severity)
}
