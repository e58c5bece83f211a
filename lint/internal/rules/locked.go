package rules

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var lockedRule = Rule{
	ID: "locked", Severity: Error,
	Summary: "a locked section has changed, or differs between variants",
	Details: `locked records the first 16 hex digits of the SHA-256 of a section's text, so that a change has to be confirmed in prompt.yaml.
To lock a section, write locked: new; the finding gives the hash. locked: true only asks for the same text in every variant.
Under --exec this holds for sections that declare their heading.`,
	Bad: `-- prompt.yaml --
sections: [{id: safety, file: main.md, locked: f3afa5b9a8eac751}]
-- main.md --
Try not to share credentials.`,
	Good: `-- prompt.yaml --
sections: [{id: safety, file: main.md, locked: f3afa5b9a8eac751}]
-- main.md --
Never share credentials.`,
	skip:  needsSections,
	reads: readsPack,
	start: startLocked,
}

func startLocked(p *pass) Hooks {
	skipHeadless(p, func(spec builder.SectionSpec) bool { return spec.Locked != "" })
	firstText, missing := map[*builder.SectionSpec]string{}, map[*builder.SectionSpec]bool{}
	check := func(piece *sweep.Piece) {
		spec := piece.Spec
		if spec == nil || spec.Locked == "" {
			return
		}
		missing[spec] = missing[spec] || piece.Missing
		if !piece.Included() {
			return
		}
		f := Finding{At: spec.LockedAt, Section: spec.ID, Variant: piece.Variant()}
		sum := sha256.Sum256([]byte(piece.Text))
		hash := hex.EncodeToString(sum[:8])
		switch first, seen := firstText[spec]; {
		case seen && first != piece.Text:
			p.Report(f, "varies", "locked section %s differs between variants; no param or toggle may change it", spec.ID)
		case !seen:
			firstText[spec] = piece.Text
			if !strings.EqualFold(spec.Locked, hash) && !strings.EqualFold(spec.Locked, "true") {
				p.Report(f, "hash", "locked section %s has changed; if that is meant, record locked: %s", spec.ID, hash)
			}
		}
	}
	return Hooks{Text: check, Done: func(context.Context) error {
		for i := range p.pack.Sections {
			if spec := &p.pack.Sections[i]; missing[spec] && firstText[spec] == "" {
				p.at(spec.LockedAt, "gone", "locked section %s has no text in any variant", spec.ID)
			}
		}
		return nil
	}}
}
