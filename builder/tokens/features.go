package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A feature is one thing about a word that is counted, and has a weight in each script.
type feature int

const (
	// The word's tokens in each exact encoding, shared out among its chars by their bytes.
	o200kTokens feature = iota
	cl100kTokens
	chars
	// The rest are for Latin text only.
	upperLetters
	accentedLetters
	// rareLetters are those that few alphabets have, such as ɛ, and accents that no letter takes in.
	rareLetters
	// looseAccents were written apart from their letter. Claude joins them first, and Gemini does not.
	looseAccents
	digitChars
	symbolChars
	newlines
	spaces
	// longLetters are those of a word past its sixth.
	longLetters
	// unEnglishLetters are more common in most other languages than in English.
	unEnglishLetters
	// splitLetters are those of a word that cl100k_base, which knows mostly English, has to split.
	splitLetters
	// foreignLetters are those of a word that cl100k_base splits further than o200k_base.
	foreignLetters
	featureCount
)

// Scripts go by Unicode's names, but for these kinds of text.
const (
	latin   = "Latin"
	symbols = "symbols"
	boxes   = "boxes"
	unknown = "unknown"
)

// referenced are the scripts, other than Latin, that have a reference count.
var referenced = strings.Fields(`Han Hiragana Hangul Cyrillic Arabic Devanagari Greek Hebrew Thai Adlam Armenian Bengali
	Canadian_Aboriginal Chakma Cherokee Ethiopic Georgian Grantha Gujarati Gurmukhi Javanese Kannada Khmer Lao
	Malayalam Myanmar Sinhala Syriac Tai_Viet Tamil Telugu Thaana Tibetan Tifinagh Vai Yi`)

// scriptOf returns a char's script. Marks and shared punctuation take that of the char before.
func scriptOf(r rune, before string) string {
	switch {
	case r <= unicode.MaxLatin1 || r >= '‐' && r <= '‧' || unicode.Is(unicode.Latin, r): // with its dashes and quotes
		return latin
	case r >= 0x3000 && r <= 0x303f || r >= 0xff00 && r <= 0xff65:
		return "Han" // its punctuation
	case r == 'ー' || unicode.Is(unicode.Katakana, r):
		return "Hiragana"
	case r >= '─' && r <= '▟':
		return boxes
	case unicode.Is(unicode.Inherited, r):
		return before
	case unicode.Is(unicode.Common, r) && r < 0x2000:
		return before
	case unicode.Is(unicode.Common, r) && unicode.In(r, unicode.S, unicode.P, unicode.Z):
		return symbols
	}
	for _, name := range referenced {
		if unicode.Is(unicode.Scripts[name], r) {
			return name
		}
	}
	return unknown
}

// A word has the counts that its features come from.
type word struct {
	text          string
	o200k, cl100k int
	// joined is how many accents were joined to their letters to make text.
	joined int
}

// features calls add with an amount of each feature of each char.
func (w word) features(add func(script string, f feature, amount float64)) {
	script, letters := latin, 0
	bare := w.bareTokens()
	if last, _ := utf8.DecodeLastRuneInString(w.text); w.joined > 0 && scriptOf(last, latin) == latin {
		add(latin, looseAccents, float64(w.joined))
	}
	for _, r := range w.text {
		script = scriptOf(r, script)
		size := utf8.RuneLen(r)
		if script == unknown {
			add(script, chars, float64(size))
			continue
		}
		add(script, o200kTokens, float64(w.o200k*size)/float64(len(w.text)))
		add(script, cl100kTokens, float64(w.cl100k*size)/float64(len(w.text)))
		add(script, chars, 1)
		if letters++; !unicode.IsLetter(r) {
			letters = 0
		}
		if script != latin {
			continue
		}
		isLetter := letters > 0
		for f, has := range [featureCount]bool{
			upperLetters:     unicode.IsUpper(r),
			accentedLetters:  r >= utf8.RuneSelf && isLetter,
			rareLetters:      r >= 'ɐ' && r < 'Ͱ',
			digitChars:       unicode.IsDigit(r),
			symbolChars:      unicode.IsPunct(r) || unicode.IsSymbol(r),
			newlines:         r == '\n',
			spaces:           r == ' ',
			longLetters:      letters > 6,
			unEnglishLetters: strings.ContainsRune("ajkz", r),
			splitLetters:     unicode.IsLower(r) && w.cl100k > bare,
			foreignLetters:   isLetter && w.cl100k > w.o200k,
		} {
			if has {
				add(script, feature(f), 1)
			}
		}
	}
}

// bareTokens is about what the word would count if each run of letters, and each of other signs, were one token.
func (w word) bareTokens() (runs int) {
	inLetters := false
	for _, r := range strings.TrimSpace(w.text) {
		if isLetter := unicode.IsLetter(r); runs == 0 || isLetter != inLetters {
			runs, inLetters = runs+1, isLetter
		}
	}
	return runs
}
