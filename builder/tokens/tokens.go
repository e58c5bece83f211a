// Package tokens gives exact tiktoken counts from vocabularies inside the binary, and
// estimates for Claude and Gemini.
package tokens

//go:generate go run -tags tools ./internal/gen

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dlclark/regexp2"
	"github.com/pkoukk/tiktoken-go"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	// longPiece is the size above which tiktoken-go's quadratic merge is too slow.
	longPiece = 1024
	// fullLoadAfter is the amount of new text after which loading every rank
	// costs less than looking them up one by one.
	fullLoadAfter = 128 << 10
	// The memo holds words, which repeat, and is emptied when it is full.
	memoWordBytes = 256
	memoEntries   = 1 << 16
)

// A Counter counts tokens in one encoding. It is safe for concurrent use, and
// loads nothing until it first counts.
type Counter struct {
	encoding *encoding
	name     string
	// estimator stands in for the encoding of an estimate, and ceiling picks the larger of its two figures.
	estimator *estimator
	ceiling   bool

	mu      sync.Mutex
	encoder *tiktoken.Tiktoken
	// ranks is the map that the encoder reads. A merge only looks up substrings
	// of its input, so the map gains just those, ahead of each call.
	ranks    map[string]int
	prefixes map[string][2]int32
	lookedUp int
	memo     map[string]int
	splitter *regexp2.Regexp
}

// Encodings lists the names that New accepts, the default first.
func Encodings() []string {
	names := make([]string, len(encodings))
	for i := range encodings {
		names[i] = encodings[i].name
	}
	return append(names, slices.Sorted(maps.Keys(fitted))...)
}

// New returns a counter for an encoding, such as "o200k_base".
func New(name string) (*Counter, error) {
	for i := range encodings {
		if strings.EqualFold(encodings[i].name, name) {
			return exact(&encodings[i]), nil
		}
	}
	if lower := strings.ToLower(name); Estimated(lower) {
		return &Counter{name: lower, estimator: newEstimator(fitted[lower])}, nil
	}
	return nil, errors.New(text.Unknown("encoding", name, Encodings()))
}

func exact(e *encoding) *Counter { return &Counter{encoding: e, name: e.name} }

// Ceiling returns the counter that budgets are held to. For an estimate, that adds the error
// that was measured for such text. An exact counter is its own ceiling.
func (c *Counter) Ceiling() *Counter {
	if c.estimator == nil {
		return c
	}
	return &Counter{name: c.name, estimator: c.estimator, ceiling: true}
}

// IsCeiling reports whether the counter is an estimate's ceiling.
func (c *Counter) IsCeiling() bool { return c.ceiling }

// Encoding is the name of the counter's encoding.
func (c *Counter) Encoding() string { return c.name }

// Count returns the number of tokens in s. Text such as "<|endoftext|>" is
// ordinary text.
func (c *Counter) Count(s string) int { return (c.Thousandths(s) + 500) / 1000 }

// Thousandths is Count before an estimate is rounded, in thousandths of a token.
func (c *Counter) Thousandths(s string) int {
	switch {
	case c.ceiling:
		return c.estimator.weigh(s).ceiling
	case c.estimator != nil:
		return c.estimator.weigh(s).estimate
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.encoder == nil {
		c.start()
	}
	total := 0
	for word := range words(s) {
		total += 1000 * c.countWord(word)
	}
	return total
}

func (c *Counter) start() {
	c.ranks, c.memo = make(map[string]int, 2048), make(map[string]int, 512)
	c.prefixes = make(map[string][2]int32, 2048)
	bpe, err := tiktoken.NewCoreBPE(c.ranks, nil, c.encoding.pattern)
	if err != nil {
		panic(err) // only the constant pattern can be at fault
	}
	c.encoder = tiktoken.NewTiktoken(bpe, nil, nil)
}

func (c *Counter) countWord(word string) int {
	if len(word) <= longPiece {
		return c.encode(word)
	}
	if c.splitter == nil {
		c.splitter = regexp2.MustCompile(c.encoding.pattern, regexp2.None)
	}
	total := 0
	// The errors are time-outs, and none is set.
	for match, _ := c.splitter.FindStringMatch(word); match != nil; match, _ = c.splitter.FindNextMatch(match) {
		if piece := match.String(); len(piece) > longPiece {
			total += mergeLong(piece, c.encoding.table())
		} else {
			total += c.encode(piece)
		}
	}
	return total
}

func (c *Counter) encode(word string) int {
	if n, ok := c.memo[word]; ok {
		return n
	}
	c.loadRanks(word)
	n := len(c.encoder.EncodeOrdinary(word))
	if len(word) <= memoWordBytes {
		if len(c.memo) == memoEntries {
			clear(c.memo)
		}
		c.memo[strings.Clone(word)] = n
	}
	return n
}

func (c *Counter) loadRanks(word string) {
	if c.lookedUp > fullLoadAfter {
		return
	}
	table := c.encoding.table()
	c.lookedUp += len(word)
	if c.lookedUp > fullLoadAfter {
		for i := range table.size {
			c.ranks[table.token(i)] = table.rank(i)
		}
		return
	}
	// tiktoken-go reads a stray byte as U+FFFD, and so looks that up.
	word = string([]rune(word))
	for start := range len(word) {
		table.addPrefixes(word[start:], c.ranks, c.prefixes)
	}
}
