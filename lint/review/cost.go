package review

import (
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// A Cost is what a change did to the largest request.
type Cost struct {
	Before Amount `json:"before"`
	After  Amount `json:"after"`
	// Estimate means that the tokens are estimated, as those of tools always are.
	Estimate bool `json:"estimate,omitempty"`
	// Lines is what the lines that changed have grown by, whichever variants show them.
	Lines Growth `json:"lines"`
}

// A Growth is the difference between two sizes.
type Growth struct {
	Chars  int `json:"chars"`
	Tokens int `json:"tokens"`
}

// IsElsewhere reports whether the change has a cost, but none in the largest request.
func (c Cost) IsElsewhere() bool { return c.Before == c.After && c.Lines.Chars != 0 }

// growthOf counts each line with its break.
func growthOf(edits []*listedEdit, counter *tokens.Counter) (total Growth) {
	for _, edit := range edits {
		for side, sign := range []int{-1, 1} {
			if line := edit.linePair[side]; line != nil {
				total.Chars += sign * text.Chars(line.Text+"\n")
				total.Tokens += sign * counter.Count(line.Text+"\n")
			}
		}
	}
	return total
}

// An Amount is the size of a request. ToolChars and ToolTokens are the part of it that is tools.
type Amount struct {
	Chars      int `json:"chars"`
	Tokens     int `json:"tokens"`
	ToolChars  int `json:"toolChars"`
	ToolTokens int `json:"toolTokens"`
}

// add counts in the largest request of one more prompt.
func (c *Cost) add(other Cost) {
	c.Before, c.After, c.Estimate = c.Before.plus(other.Before), c.After.plus(other.After), c.Estimate || other.Estimate
	c.Lines = Growth{c.Lines.Chars + other.Lines.Chars, c.Lines.Tokens + other.Lines.Tokens}
}

func (a Amount) plus(b Amount) Amount {
	return Amount{a.Chars + b.Chars, a.Tokens + b.Tokens, a.ToolChars + b.ToolChars, a.ToolTokens + b.ToolTokens}
}

func costOf(old, now worst, encoding string) Cost {
	cost := Cost{Before: old.amount(), After: now.amount()}
	cost.Estimate = tokens.Estimated(encoding) || cost.hasTools()
	return cost
}

func (c Cost) hasTools() bool { return c.Before.ToolChars+c.After.ToolChars > 0 }

func (w worst) amount() Amount {
	amount := Amount{Chars: w.total.Chars, Tokens: w.total.Tokens}
	for _, share := range w.sections {
		if share.IsTool {
			amount = amount.plus(Amount{ToolChars: share.Chars, ToolTokens: share.Tokens})
		}
	}
	return amount
}
