package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// replaceProbe has runs of the signs that start a pattern. What expands patterns halves such a run,
// and nothing that escapes or cleans a value does.
const replaceProbe = `Zq7$$$$Zq7\\\\Zq7`

var halvings = []struct{ left, effect string }{
	{"zq7$$zq7", `"$&" or "$'" in it copies other text of the prompt`},
	{`zq7\\zq7`, `"\n" in it breaks the line, and "\1" copies other text or fails`},
}

// probesTrusted is false for a Program that runs inside this process, which no guard holds.
func (in *injection) probesTrusted() bool {
	_, isProcess := in.source.Program.(builder.Process)
	return isProcess && slices.ContainsFunc(in.pack.Params, func(param builder.Param) bool { return param.TakesAnyText() })
}

// addPrinted notes each trusted param that a piece shows behind new words.
func (in *injection) addPrinted(piece *sweep.Piece) {
	const leadBytes = 16
	for _, span := range piece.Spans {
		param := in.pack.Param(span.Param)
		if param == nil || param.Untrusted || !param.TakesAnyText() || !in.probesTrusted() {
			continue
		}
		lead := piece.Text[max(0, span.Start-leadBytes):span.Start]
		lead = lead[strings.LastIndexByte(lead, '\n')+1:]
		if in.firstTime(param, "\x02"+piece.ID+" "+lead) && in.firstTime(param, "\x03"+in.pack.Describe(piece.Variant())) {
			in.printed = append(in.printed, probeSite{params: []*builder.Param{param}, variant: piece.Variant()})
		}
	}
}

func (in *injection) checkReplacing(ctx context.Context) error {
	in.printed = slices.Concat(in.sites, in.printed)
	if len(in.printed) > maxProbeSites {
		in.printed = in.printed[:maxProbeSites]
		in.Skip(fmt.Sprintf("it probed only the first %d places", maxProbeSites))
	}
	drafts := make([]*builder.Prompt, len(in.printed))
	err := lanes.InOrder(ctx, len(drafts), func(ctx context.Context, i int) error {
		drafts[i], _ = in.printed[i].render(ctx, *in.source, replaceProbe) // a value that is refused is not altered
		return nil
	})
	for i, draft := range drafts {
		if draft != nil {
			in.reportHalved(in.printed[i], draft)
		}
	}
	return err
}

func (in *injection) reportHalved(site probeSite, draft *builder.Prompt) {
	for i, section := range withTools(draft) {
		for _, halving := range halvings {
			at := strings.Index(lowerProbe.Replace(section.Text), halving.left)
			if at < 0 || !in.firstTime(site.params[0], "\x01"+halving.left) {
				continue
			}
			in.source.Place(draft)
			f := site.findingBehind(withTools(draft)[:i+1], breakout{start: at, word: at})
			in.Report(f, f.Param+halving.left, "param %s is read as a replacement pattern, so %s; "+
				"pass a function as the replacement, or join the texts", f.Param, halving.effect)
		}
	}
}
