package reach

import (
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder/text"
)

// IsProse reports whether a text is written to be read, in any script: at least half of it is words that stand
// beside other words. A path, a URL, an id, a media type, a list of packages and a query are not.
func IsProse(s string) bool {
	inPhrases, others := 0, 0
	for line := range strings.Lines(s) {
		run := 0
		endRun := func() {
			if run > 1 {
				inPhrases += run
			} else {
				others += run
			}
			run = 0
		}
		for field := range strings.FieldsSeq(line) {
			if words := countWords(field); words > 0 {
				run += words
			} else if strings.ContainsFunc(field, unicode.IsLetter) {
				endRun()
				others++
			}
		}
		endRun()
	}
	return inPhrases > 0 && inPhrases >= others && !isQuery(s)
}

// unspaced are the scripts that put no blanks between words.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

var (
	// markup is a tag, which may touch the words that it holds.
	markup = text.LazyRegexp(`</?[\w-]+>`)
	// address starts or ends as a path or a URL does.
	address = text.LazyRegexp(`^[\w.:~-]*[/\\]|\.[a-z]\w{0,4}$`)
)

// countWords counts the words in what stands between two blanks. A name in code has none.
func countWords(field string) int {
	if strings.Contains(field, "<") {
		field = markup().ReplaceAllString(field, "")
	}
	const charsPerWord = 2
	chars, isWord := 0, true
	word := strings.TrimFunc(field, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) })
	for _, r := range word {
		if r > unicode.MaxLatin1 && unicode.In(r, unspaced...) {
			chars++
		}
		isWord = isWord && (r > unicode.MaxASCII || unicode.IsLetter(r) || r == '\'' || r == '-')
	}
	switch {
	case chars >= charsPerWord && isCharTable(word):
	case chars >= charsPerWord && !address().MatchString(field):
		return chars / charsPerWord
	case isWord && word != "":
		return 1
	}
	return 0
}

// isCharTable reports whether a run of chars has more scripts than Japanese, which mixes the most.
func isCharTable(s string) bool {
	scripts := 0
	for _, script := range unspaced {
		if strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(script, r) }) {
			scripts++
		}
	}
	return scripts > 3
}

var (
	queryStart = text.LazyRegexp(`(?is)^\s*(?:select\s.*\sfrom|insert\s+(?:or \w+ )?into|update\s+\S+\s+set|delete\s+from|` +
		`(?:create|alter|drop)\s+(?:\w+ )?(?:table|index|view))\s`)
	// inQuery is what an order that starts with the same words does not have.
	inQuery  = text.LazyRegexp(`[=*_(;]|\b(?:FROM|INTO|SET|TABLE|INDEX|VIEW)\b|(?i)\bfrom \w+(?: order by .*| limit \d+)?\s*$`)
	sentence = text.LazyRegexp(`\pL[.!?:](?:\s|$)`)
)

// isQuery tells SQL, which alone among code is mostly plain words.
func isQuery(s string) bool {
	return queryStart().MatchString(s) && inQuery().MatchString(s) && !sentence().MatchString(s)
}
