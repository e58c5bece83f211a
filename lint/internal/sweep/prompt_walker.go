package sweep

import (
	"context"

	"github.com/remoteclaw/promptscope/builder"
)

// A promptWalker measures whole prompts: a file, or a program's outputs.
type promptWalker struct {
	*Sweep
	// gating are the toggles that decide whether a declared section is missing.
	gating   []int
	measured map[promptKey]measuredPrompt
}

type promptKey struct {
	params digest
	gating int
}

type measuredPrompt struct {
	pieces []*Piece
	total  builder.Size
}

func newPromptWalker(ctx context.Context, s *Sweep) (*promptWalker, error) {
	w := &promptWalker{Sweep: s, measured: map[promptKey]measuredPrompt{}}
	if !s.source.Can().Vary {
		return w, nil
	}
	gates := map[int]bool{}
	for _, spec := range s.source.Pack.Sections {
		for _, t := range spec.Toggles {
			if spec.Heading != "" && !gates[t] {
				w.gating, gates[t] = append(w.gating, t), true
			}
		}
	}
	_, err := Runs(ctx, s.source, s.Progress)
	return w, err
}

func (w *promptWalker) step(ctx context.Context, _ int) (found discoveries, err error) {
	key, variant := promptKey{gating: w.space.key(w.gating)}, w.Variant()
	if key.params, err = digestOf(w.source, variant); err != nil {
		return found, err
	}
	measured, ok := w.measured[key]
	if !ok {
		prompt, err := w.source.Prompt(ctx, variant)
		if err != nil {
			return found, err
		}
		measured.total = Measure(prompt.Text, w.counter)
		for i, section := range prompt.Sections {
			piece := &Piece{Section: section, Slot: i, Size: Measure(section.Text, w.counter)}
			if i > 0 && piece.Included() {
				found.pairs = append(found.pairs, [2]*Piece{measured.pieces[i-1], piece})
			}
			measured.pieces = append(measured.pieces, piece)
		}
		w.measured[key], found.texts, found.forget = measured, measured.pieces, true
	}
	w.Current, w.Total = measured.pieces, measured.total
	return found, nil
}
