package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/lint"
)

// foldFrom is how many findings of one rule in one file the text report shows as one.
const foldFrom = 6

// A fold is a finding, and those like it that it stands for.
type fold struct {
	lint.Finding
	others []lint.Finding
}

func folded(findings []lint.Finding) (folds []fold) {
	type kind struct {
		file, rule string
		severity   lint.Severity
	}
	alike := map[kind][]lint.Finding{}
	for _, f := range findings {
		alike[kind{f.File, f.Rule, f.Severity}] = append(alike[kind{f.File, f.Rule, f.Severity}], f)
	}
	shown := map[kind]bool{}
	for _, f := range findings {
		k := kind{f.File, f.Rule, f.Severity}
		if len(alike[k]) < foldFrom || f.Rule == "budget" || f.Waiver != "" { // each has its own figures, or its own waiver
			folds = append(folds, fold{Finding: f})
		} else if !shown[k] {
			shown[k], folds = true, append(folds, fold{f, alike[k][1:]})
		}
	}
	return folds
}

func (f fold) count() string {
	const mostLines = 10
	var lines []string
	for _, other := range f.others {
		lines = append(lines, strconv.Itoa(other.Line))
	}
	lines = slices.Compact(lines)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "…")
	}
	return fmt.Sprintf("and %d more in this file, %d in all, at line %s; --format json lists each", len(f.others), len(f.others)+1, strings.Join(lines, ", "))
}
