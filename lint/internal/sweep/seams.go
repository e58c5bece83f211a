package sweep

import (
	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// Token counts do not add up across sections, because a token can span the blank
// line between two. But only a word or so at each end of a section is affected.
// So a prompt's count is that of each section's inside, plus that of each seam:
// one section's tail, the separator, and the next one's head.
type ends struct {
	head, tail string
	// Tokens of the inside, and of each end where it has no neighbour.
	inside, headAlone, tailAlone int
	// indivisible text, such as "/help", has no inside; it is all in tail.
	indivisible bool
}

func (w *packWalker) newPiece(slot int, section builder.Section) *Piece {
	piece, s := &Piece{Section: section, Slot: slot, Size: Measure(section.Text, nil)}, section.Text
	head, tail, ok := tokens.Ends(s)
	piece.ends = ends{
		head: s[:head], tail: s[tail:], indivisible: !ok,
		headAlone: w.counter.Count(s[:head]), inside: w.counter.Count(s[head:tail]), tailAlone: w.counter.Count(s[tail:]),
	}
	piece.Size.Tokens = piece.ends.headAlone + piece.ends.inside + piece.ends.tailAlone
	return piece
}

func (w *packWalker) total() {
	var total builder.Size
	var previous *Piece
	hasIndivisible := false
	for i, piece := range w.Current {
		if piece.Text == "" {
			continue
		}
		if previous == nil {
			total.Tokens += piece.ends.headAlone
		} else {
			total.Chars += len(builder.Separator)
			total.UTF16 += len(builder.Separator)
			total.Tokens += w.seam(&w.slots[i], [2]*Piece{previous, piece})
		}
		total.Chars += piece.Size.Chars
		total.UTF16 += piece.Size.UTF16
		total.Tokens += piece.ends.inside
		previous, hasIndivisible = piece, hasIndivisible || piece.ends.indivisible
	}
	if hasIndivisible {
		total.Tokens = w.tokensAcrossIndivisibles()
	} else if previous != nil {
		total.Tokens += previous.ends.tailAlone
	}
	w.Total = total
}

func (w *packWalker) seam(slot *slot, pair [2]*Piece) int {
	if slot.pair == pair {
		return slot.seam
	}
	count, ok := w.seams[pair]
	if !ok {
		count = w.counter.Count(pair[0].ends.tail + builder.Separator + pair[1].ends.head)
		w.seams[pair] = count
		w.cached += entryBytes
		w.found.pairs = append(w.found.pairs, pair)
	}
	slot.pair, slot.seam = pair, count
	return count
}

// tokensAcrossIndivisibles handles seams that run through whole sections.
func (w *packWalker) tokensAcrossIndivisibles() int {
	count, seam := 0, []byte(nil)
	for _, piece := range w.Current {
		if piece.Text == "" {
			continue
		}
		if len(seam) > 0 {
			seam = append(seam, builder.Separator...)
		}
		if !piece.ends.indivisible {
			count += w.counter.Count(string(append(seam, piece.ends.head...))) + piece.ends.inside
			seam = seam[:0]
		}
		seam = append(seam, piece.ends.tail...)
	}
	return count + w.counter.Count(string(seam))
}
