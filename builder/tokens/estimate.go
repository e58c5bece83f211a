package tokens

import (
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Neither Claude's vocabulary nor Gemini's is inside the binary, so their counts are
// estimated: each word is split by o200k_base, and weighed by its script and shape.
// Words add up, as the sweep needs. The test in fit_test.go writes the weights.

// A feature is one thing about a word that is counted, and has a weight.
type feature int

const (
	// The word's tokens, shared out among the scripts of its chars by their bytes.
	latinTokens feature = iota
	hanTokens
	kanaTokens
	hangulTokens
	thaiTokens
	cyrillicTokens
	arabicTokens
	indicTokens
	otherTokens
	// The chars of Latin text, which tell a common word from a rare one.
	lowerLetters
	upperLetters
	accentedLetters
	digitChars
	symbolChars
	newlines
	spaces
	// longLetters are those of a word past its sixth.
	longLetters
	featureCount
)

// weights are thousandths of a token for each feature.
type weights [featureCount]int

var scripts = []struct {
	feature feature
	tables  []*unicode.RangeTable
}{
	{latinTokens, []*unicode.RangeTable{unicode.Latin}},
	{hanTokens, []*unicode.RangeTable{unicode.Han}},
	{kanaTokens, []*unicode.RangeTable{unicode.Hiragana, unicode.Katakana}},
	{hangulTokens, []*unicode.RangeTable{unicode.Hangul}},
	{thaiTokens, []*unicode.RangeTable{unicode.Thai}},
	{cyrillicTokens, []*unicode.RangeTable{unicode.Cyrillic}},
	{arabicTokens, []*unicode.RangeTable{unicode.Arabic}},
	{indicTokens, []*unicode.RangeTable{unicode.Devanagari, unicode.Bengali, unicode.Tamil, unicode.Telugu}},
}

func scriptOf(r rune) feature {
	switch {
	case r < utf8.RuneSelf || r >= 0x2000 && r <= 0x206f: // with the dashes and quotes of Latin text
		return latinTokens
	case r >= 0x3000 && r <= 0x303f || r >= 0xff00 && r <= 0xffef:
		return hanTokens // its punctuation
	case r == 'ー':
		return kanaTokens
	}
	for _, script := range scripts {
		if unicode.In(r, script.tables...) {
			return script.feature
		}
	}
	return otherTokens
}

func shapeOf(r rune) feature {
	switch {
	case r == '\n':
		return newlines
	case unicode.IsSpace(r):
		return spaces
	case unicode.IsDigit(r):
		return digitChars
	case !unicode.IsLetter(r):
		return symbolChars
	case r >= utf8.RuneSelf:
		return accentedLetters
	case unicode.IsUpper(r):
		return upperLetters
	}
	return lowerLetters
}

func featuresOf(word string, tokens int) (counts [featureCount]float64) {
	letters := 0
	for _, r := range word {
		script := scriptOf(r)
		counts[script] += float64(tokens*utf8.RuneLen(r)) / float64(len(word))
		if script != latinTokens {
			continue
		}
		counts[shapeOf(r)]++
		letters++
		if !unicode.IsLetter(r) {
			letters = 0
		} else if letters > 6 {
			counts[longLetters]++
		}
	}
	return counts
}

func (w *weights) weigh(word string, tokens int) int {
	total := 0.0
	for f, count := range featuresOf(word, tokens) {
		total += float64(count * float64(w[f])) // converted, so that no machine fuses the two steps
	}
	return int(total + 0.5)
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
