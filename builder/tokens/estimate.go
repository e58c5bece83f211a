package tokens

import (
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Neither Claude's vocabulary nor Gemini's is inside the binary, so their counts are
// estimated: each word is split by both exact encodings, and weighed by its script and shape.
// Words add up, as the sweep needs. The test in fit_test.go writes the weights.

// weights are thousandths of a token for each feature.
type weights [featureCount]int

// A model is what was fitted for one encoding.
type model struct {
	scripts map[string]*weights
	// The ceiling adds latinError to the weights of Latin text, and otherError percent to those of other scripts.
	latinError weights
	otherError int
}

// A weight is a word's estimate and its ceiling, in thousandths of a token.
type weight struct{ estimate, ceiling int }

func (m *model) weigh(w word) weight {
	var estimate, mayMiss float64
	// Products are converted, so that no machine fuses them with the sum.
	w.features(func(script string, f feature, amount float64) {
		if script == unknown { // the amount is bytes, and no token is less than one
			estimate += float64(amount * 1000)
			return
		}
		part := float64(amount * float64(m.scripts[script][f]))
		estimate += part
		if script == latin {
			mayMiss += float64(amount * float64(m.latinError[f]))
		} else {
			mayMiss += part * float64(m.otherError) / 100
		}
	})
	estimate = max(estimate, 1000) // no word is less than a token
	return weight{int(estimate + 0.5), int(estimate + mayMiss + 0.5)}
}

// An estimator weighs texts for an estimate's counter and for its ceiling's.
type estimator struct {
	model         *model
	o200k, cl100k *Counter

	mu   sync.Mutex
	memo map[string]weight
}

func newEstimator(m *model) *estimator {
	return &estimator{model: m, o200k: exact(&encodings[0]), cl100k: exact(&encodings[1]), memo: map[string]weight{}}
}

func (e *estimator) word(s string) word {
	composed := norm.NFC.String(s)
	return word{composed, e.o200k.Count(composed), e.cl100k.Count(composed), text.Chars(s) - text.Chars(composed)}
}

func (e *estimator) weigh(s string) (total weight) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for part := range words(s) {
		w, known := e.memo[part]
		if !known {
			w = e.model.weigh(e.word(part))
			if len(e.memo) == memoEntries {
				clear(e.memo)
			}
			if len(part) <= memoWordBytes {
				e.memo[strings.Clone(part)] = w
			}
		}
		total.estimate += w.estimate
		total.ceiling += w.ceiling
	}
	return total
}

// Estimated reports whether an encoding's counts are estimates.
func Estimated(encoding string) bool { return fitted[encoding] != nil }

// Figure writes a count, marked if it is an estimate.
func Figure(n int, estimated bool) string {
	if estimated {
		return "≈" + text.Number(n)
	}
	return text.Number(n)
}
