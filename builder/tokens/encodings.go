package tokens

import _ "embed" // the rank tables

var (
	//go:embed o200k_base.ranks
	o200kRanks string
	//go:embed cl100k_base.ranks
	cl100kRanks string
)

// An encoding is OpenAI's definition: how text splits into pieces, and the rank
// of each token. tiktoken-go hands out its own copy only with a full load.
type encoding struct {
	name    string
	pattern string
	ranks   *string
}

const (
	contraction = `(?i:'s|'t|'re|'ve|'m|'ll|'d)`
	wordLead    = `[^\r\n\p{L}\p{N}]?`
	upper       = `[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`
	lower       = `[\p{Ll}\p{Lm}\p{Lo}\p{M}]`
	digits      = `|\p{N}{1,3}`
	punctuation = `| ?[^\s\p{L}\p{N}]+`
	blanks      = `|\s*[\r\n]+|\s+(?!\S)|\s+`
)

var encodings = []encoding{
	{
		name: "o200k_base",
		pattern: wordLead + upper + `*` + lower + `+` + contraction + `?|` +
			wordLead + upper + `+` + lower + `*` + contraction + `?` +
			digits + punctuation + `[\r\n/]*` + blanks,
		ranks: &o200kRanks,
	},
	{
		name:    "cl100k_base",
		pattern: contraction + `|` + wordLead + `\p{L}+` + digits + punctuation + `[\r\n]*` + blanks,
		ranks:   &cl100kRanks,
	},
}

func (e *encoding) table() table { return openTable(*e.ranks) }
