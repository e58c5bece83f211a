package tokens

import (
	"flag"
	"fmt"
	"go/format"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var write = flag.Bool("fit", false, "write weights.go from the reference counts")

const (
	// leastWeight is that of an o200k_base token in any script, so that no char is free.
	leastWeight = 0.1
	// englishCare is how much more an English prompt counts than another text.
	englishCare = 3
	// lowCost is how much worse it is for a ceiling to be low than high, and lowRoom what it aims to keep to spare.
	lowCost = 300
	lowRoom = 0.06
	// folds is the number of parts that the references are dealt into, to hold each out in turn.
	folds = 8
)

// A problem asks for weights, none below 0, that bring each row's sum near its target.
type problem struct {
	terms []term
	// The rows have each term's amount as a share of the reference count.
	rows          [][]float64
	targets, care []float64
}

func newProblem(texts []reference, encoding string, terms []term, settled map[term]float64) problem {
	p := problem{terms: terms}
	for _, r := range texts {
		row, target, care := make([]float64, len(terms)), 1.0, 1.0
		for i, t := range terms {
			row[i] = r.amounts[t] / r.counts[encoding]
		}
		for _, t := range allTerms {
			target -= settled[t] * r.amounts[t] / r.counts[encoding]
		}
		if r.english {
			care = englishCare
		}
		p.rows, p.targets, p.care = append(p.rows, row), append(p.targets, target), append(p.care, care)
	}
	return p
}

// solve minimises the squared error one weight at a time; being low costs low times as much.
// The pull towards 0 shares the work among terms that the texts cannot tell apart.
func (p problem) solve(pull, low float64) map[term]float64 {
	w, missing := make([]float64, len(p.terms)), slices.Clone(p.targets)
	for range 3000 {
		for i := range w {
			var slope, curve, size float64
			for k, row := range p.rows {
				cost := p.care[k]
				if missing[k] > 0 {
					cost *= low
				}
				slope, curve, size = slope+cost*row[i]*missing[k], curve+cost*row[i]*row[i], size+row[i]*row[i]
			}
			if size == 0 {
				continue
			}
			step := max(-w[i], (slope-pull*size*w[i])/(curve+pull*size))
			w[i] += step
			for k, row := range p.rows {
				missing[k] -= step * row[i]
			}
		}
	}
	solved := map[term]float64{}
	for i, t := range p.terms {
		solved[t] = w[i]
	}
	return solved
}

var allTerms = append(termsOf(featureCount, latin), termsOf(chars+1, otherScripts()...)...)

func termsOf(features feature, scripts ...string) (terms []term) {
	for _, script := range scripts {
		for f := range features {
			terms = append(terms, term{script, f})
		}
	}
	return terms
}

func inScript(texts []reference, script string) []reference {
	return slices.DeleteFunc(slices.Clone(texts), func(r reference) bool { return r.script != script })
}

// fitScript adds a script's weights to those that are settled.
func fitScript(texts []reference, encoding, script string, settled map[term]float64) {
	terms, pull := termsOf(chars+1, script), 3e-3
	switch script {
	case latin:
		terms, pull = termsOf(featureCount, latin), 1e-4
	case symbols: // how OpenAI splits an emoji says little of how others do
		terms = []term{{script, chars}}
	}
	for _, t := range terms {
		settled[t] = 0
	}
	settled[term{script, o200kTokens}] = leastWeight
	for t, weight := range newProblem(inScript(texts, script), encoding, terms, settled).solve(pull, 1) {
		settled[t] += weight
	}
}

func fitModel(texts []reference, encoding string) *model {
	m, settled := &model{scripts: map[string]*weights{}}, map[term]float64{}
	// Latin comes last as well, since some prompts have symbols.
	for _, script := range slices.Concat([]string{latin}, otherScripts(), []string{latin}) {
		fitScript(texts, encoding, script, settled)
		m.scripts[script] = thousandths(settled, script)
	}
	errors := newProblem(inScript(texts, latin), encoding, termsOf(featureCount, latin), settled)
	for k := range errors.targets {
		errors.targets[k] += lowRoom
	}
	m.latinError = *thousandths(errors.solve(1e-3, lowCost), latin)
	m.otherError = otherError(texts, encoding, settled)
	return m
}

// otherError is the most, in percent, that a text outside Latin is over what the rest of its script foretells.
func otherError(texts []reference, encoding string, settled map[term]float64) int {
	worst := 1.0
	for i, r := range texts {
		rest := inScript(slices.Delete(slices.Clone(texts), i, i+1), r.script)
		if r.script == latin || r.halved || len(rest) == 0 {
			continue
		}
		without := maps.Clone(settled)
		fitScript(rest, encoding, r.script, without)
		worst = min(worst, 1-newProblem([]reference{r}, encoding, nil, without).targets[0])
	}
	return int(math.Ceil(100 * (1/worst - 1)))
}

func thousandths(solved map[term]float64, script string) *weights {
	var w weights
	for f := range featureCount {
		w[f] = int(math.Round(1000 * solved[term{script, f}]))
	}
	return &w
}

func (w *weights) source(features feature) string {
	return "{" + strings.ReplaceAll(strings.Trim(fmt.Sprint(w[:features]), "[]"), " ", ", ") + "}"
}

// TestFit is the generator: go test ./builder/tokens -run TestFit -fit
func TestFit(t *testing.T) {
	if !*write {
		t.Skip("it runs with -fit")
	}
	texts := references(t)
	source := "// Code generated by go test -run TestFit -fit. DO NOT EDIT.\n\npackage tokens\n\nvar fitted = map[string]*model{\n"
	for _, name := range slices.Sorted(maps.Keys(fitted)) {
		m := fitModel(texts, name)
		source += fmt.Sprintf("%q: {\nlatinError: weights%s,\notherError: %d,\n", name, m.latinError.source(featureCount), m.otherError)
		source += fmt.Sprintf("scripts: map[string]*weights{\n%q: %s,\n", latin, m.scripts[latin].source(featureCount))
		for _, script := range otherScripts() {
			source += fmt.Sprintf("%q: %s,\n", script, m.scripts[script].source(chars+1))
		}
		source += "},\n},\n"
	}
	formatted, err := format.Source([]byte(source + "}\n"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("weights.go", formatted, 0o600))
}

// A trial is a text's estimate and ceiling, as shares of its reference, from a fit that has not seen it.
type trial struct {
	reference
	estimate, ceiling float64
}

func (t trial) off() float64 { return math.Abs(t.estimate - 1) }

func holdOut(texts []reference, encoding string) (trials []trial) {
	for fold := range folds {
		var seen, unseen []reference
		for i, r := range texts {
			if i%folds == fold {
				unseen = append(unseen, r)
			} else {
				seen = append(seen, r)
			}
		}
		m := fitModel(seen, encoding)
		for _, r := range unseen {
			estimate, ceiling := r.under(m, encoding)
			trials = append(trials, trial{r, estimate, ceiling})
		}
	}
	return trials
}

func those(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !keep(t) })
}

func percentOf(trials []trial, keep func(trial) bool) float64 {
	return 100 * float64(len(those(trials, keep))) / float64(len(trials))
}

func sorted(trials []trial, value func(trial) float64) (values []float64) {
	for _, t := range trials {
		values = append(values, value(t))
	}
	return slices.Sorted(slices.Values(values))
}

func medianCeiling(trials []trial) float64 {
	return sorted(trials, func(t trial) float64 { return t.ceiling })[len(trials)/2]
}

// The table in docs/limits.md must be what is measured.
func TestEstimatesMeetTheirTargets(t *testing.T) {
	texts, rows := references(t), map[string]string{}
	near := func(t trial) bool { return t.off() <= 0.1 }
	covered := func(t trial) bool { return t.ceiling >= 1 }
	for _, name := range slices.Sorted(maps.Keys(fitted)) {
		trials := holdOut(texts, name)
		english := those(trials, func(t trial) bool { return t.english })
		others := those(trials, func(t trial) bool { return !t.english })
		whole := those(others, func(t trial) bool { return !t.halved })
		worst := 100 * slices.Max(sorted(others, trial.off))
		for _, missed := range those(trials, func(t trial) bool { return !near(t) || !covered(t) }) {
			t.Logf("%s: %s has the estimate %.2f and the ceiling %.2f", name, missed.name, missed.estimate, missed.ceiling)
		}
		assert.GreaterOrEqual(t, percentOf(english, near), 98.0, name)
		assert.GreaterOrEqual(t, percentOf(others, near), 80.0, name)
		assert.LessOrEqual(t, worst, 30.0, name)
		assert.GreaterOrEqual(t, percentOf(trials, covered), 97.0, name)
		assert.LessOrEqual(t, medianCeiling(english), 1.15, name)

		rows["English prompts within 10%"] += fmt.Sprintf(" %.0f%% |", percentOf(english, near))
		rows["Other texts within 10%"] += fmt.Sprintf(" %.0f%% |", percentOf(others, near))
		rows["The same, without the halves"] += fmt.Sprintf(" %.0f%% |", percentOf(whole, near))
		rows["Other texts, the worst error"] += fmt.Sprintf(" %.0f%% |", worst)
		rows["Ceiling at or over the reference"] += fmt.Sprintf(" %.1f%% |", percentOf(trials, covered))
		rows["Ceiling ÷ reference, median of English prompts"] += fmt.Sprintf(" %.2f |", medianCeiling(english))
		rows["Ceiling ÷ reference, median of other texts"] += fmt.Sprintf(" %.2f |", medianCeiling(others))
	}
	manual, err := os.ReadFile("../../docs/limits.md")
	require.NoError(t, err)
	for row, cells := range rows {
		assert.Contains(t, string(manual), "| "+row+" |"+cells)
	}
}

func TestWeightsAreThoseOfTheFit(t *testing.T) {
	texts := references(t)
	for _, script := range otherScripts() {
		assert.NotEmpty(t, inScript(texts, script), "%s has weights, so it needs a reference", script)
	}
	for name, shipped := range fitted {
		fresh := fitModel(texts, name)
		for _, r := range texts {
			estimate, ceiling := r.under(shipped, name)
			wantEstimate, wantCeiling := r.under(fresh, name)
			assert.InDeltaSlice(t, []float64{wantEstimate, wantCeiling}, []float64{estimate, ceiling}, 0.015, "%s in %s", r.name, name)
		}
	}
}
