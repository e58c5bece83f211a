package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// An Unseen is a passage that no variant shows, as the unseen list knows it.
type Unseen struct {
	At text.Place
	// Text has its secrets masked and "…" for each hole. Hash is of that text.
	Text, Hash string
	// Condition says when its branch is taken, if it is in one.
	Condition string
}

// UnseenOf returns a passage as the unseen list knows it.
func UnseenOf(passage *builder.Passage, condition string) Unseen {
	var parts []string
	for _, part := range passage.Parts {
		parts = append(parts, secrets.Mask(part.Text, secrets.Around(part)...))
	}
	whole := strings.TrimSpace(strings.Join(parts, "…"))
	// To wrap or indent a passage anew leaves it the same passage.
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(whole), " ")))
	return Unseen{At: passage.At, Text: whole, Hash: hex.EncodeToString(sum[:6]), Condition: condition}
}

// Excerpt is the start of its first line that has a letter.
func (u Unseen) Excerpt() string {
	for line := range strings.Lines(u.Text) {
		if strings.ContainsFunc(line, unicode.IsLetter) {
			return excerptOf(line)
		}
	}
	return excerptOf(u.Text)
}

// overBudget words a budget that the passage would break alone, wherever it stood in the prompt, or in a tool.
func (p *pass) overBudget(passage Unseen, forTool bool) string {
	for _, peak := range p.peaks {
		covers := peak.Of.HasPrompt()
		if forTool {
			covers = peak.Of.HasTools()
		}
		if peak.Section != "" || len(peak.When) > 0 || !covers {
			continue
		}
		if peak.Ceiling == 0 && peak.Allows(len(passage.Text)) {
			continue // no exact unit counts more than the bytes
		}
		counter, err := tokens.New(cmp.Or(peak.Encoding, p.counter.Encoding()))
		if err != nil {
			continue // lint has checked the encodings
		}
		gauge := sweep.Gauge{Budget: peak.Budget, Used: sweep.Measure(passage.Text, counter).In(peak.Unit)}
		if sweep.HasCeiling(peak.Budget, counter.Encoding()) {
			gauge.Ceiling, gauge.Estimate = counter.Ceiling().Count(passage.Text), true
		}
		if gauge.Over() {
			return "alone it has " + gauge.Figures() + " " + peak.UnitName() +
				", and budget " + peak.ID + " is under " + text.Number(peak.Under)
		}
	}
	return ""
}
