package sweep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/internal/maximize"
)

// A prompt's size is a sum over its chunks, but for how they are joined: a section is
// trimmed, a blank one takes no separator, and a token can span two chunks. All that
// a chunk needs to know of the text before it is a joint, so the joints are more
// variables of the search, each read by the two chunks around it. Whether more text
// will follow is guessed, and a guess that turns out wrong has no rows to go on with.
// Nearly always a joint has one value, and the chunks are then independent.
type joint struct {
	phase phase
	// tail is the end of the text so far, which is not counted yet.
	tail string
}

type phase uint8

const (
	// between sections, the next text starts one.
	between phase = iota
	// inside a section, more of its text follows.
	inside
	// after a section's last text, the rest of it is blank.
	after
	// finished means that all the rest of the prompt is blank.
	finished
)

// An outlook is what can follow a chunk.
type outlook struct {
	// The rest of the section can be blank, or have text; the rest of the prompt can be blank.
	sectionMayEnd, sectionMayGoOn, promptMayEnd bool
	// slash means that the next text can start with "/", which joins the token before it.
	slash bool
}

type move struct {
	to   joint
	size int
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

func (p *packSurvey) findPeak(ctx context.Context, peak *Peak) error {
	chunks := p.chunks
	if peak.Section != "" {
		chunks = slices.DeleteFunc(slices.Clone(chunks), func(c *chunk) bool { return c.spec.ID != peak.Section })
	}
	var toolSets []*chunk
	if peak.Of.HasTools() {
		toolSets = p.toolSets
	}
	if !peak.Of.HasPrompt() {
		chunks = nil
	}
	peak.Worst, peak.Partial = -1, false
	if len(chunks)+len(toolSets) == 0 {
		return nil
	}
	largest := func(m *meter, admitted func(int) []int) (result, error) {
		return p.search(ctx, slices.Concat(chunks, toolSets), admitted, func(s *search) error { return cmp.Or(s.addSizes(chunks, m), s.addToolSizes(toolSets, m)) })
	}
	var best result
	var err error
	if peak.meter.additive() || !p.noTokensForChoices {
		best, err = largest(peak.meter, peak.admitted)
	}
	if _, tooMuch := errors.AsType[*tooMuchError](err); (tooMuch || p.noTokensForChoices) && !peak.meter.additive() {
		p.noTokensForChoices, peak.Partial = true, true
		if best, err = largest(p.meterFor(builder.Chars, p.counter), peak.admitted); err == nil {
			best, err = largest(peak.meter, keepingChoices(best.setting, p.space.toggles, peak.admitted))
		}
	}
	peak.Worst, peak.setting = peak.meter.rounded(best.score.Size), peak.covering(best.setting)
	if peak.meter.additive() && chunks != nil {
		peak.Worst = max(0, peak.Worst-len(builder.Separator)) // each section was given one
	}
	return err
}

func keepingChoices(set setting, toggles int, admitted func(int) []int) func(int) []int {
	return func(d int) []int {
		if i, ok := slices.BinarySearchFunc(set, d, func(at pick, d int) int { return at.dimension - d }); ok && d >= toggles {
			return []int{set[i].option}
		}
		return admitted(d)
	}
}

// addSizes adds a table for each chunk, over what it reads and the joints around it.
func (s *search) addSizes(chunks []*chunk, m *meter) error {
	outlooks := s.outlooks(chunks)
	joints, before := []joint{{}}, s.problem.Variable(1)
	for k, c := range chunks {
		if err := s.work.Spend(len(joints)); err != nil {
			return err
		}
		next, values, scores, err := s.rowsOf(c, joints, m, outlooks[k], k == len(chunks)-1)
		if err != nil {
			return err
		}
		behind := s.problem.Variable(max(1, len(next)))
		if err := s.problem.Add(append(s.variablesOf(c), before, behind), values, scores); err != nil {
			return err
		}
		joints, before = next, behind
	}
	return nil
}

func (s *search) rowsOf(c *chunk, joints []joint, m *meter, ahead outlook, last bool) (next []joint, values []int, scores []maximize.Score, err error) {
	numbers := map[joint]int{}
	for from, j := range joints {
		moves := map[int32][]move{}
		rows := len(scores)
		for set, this := range s.cells(c) {
			if moves[this.text] == nil {
				moves[this.text] = movesFrom(j, c.texts[this.text], c.closes, m, ahead)
			}
			for _, mv := range moves[this.text] {
				if last && !m.additive() && mv.to.phase != finished {
					continue
				}
				if _, known := numbers[mv.to]; !known {
					numbers[mv.to], next = len(next), append(next, mv.to)
					s.work -= maximize.Work(8 + len(mv.to.tail)/8) // a new tail has to be counted
				}
				typed := int(this.typed)
				if j.phase == between && !isBlank(c.texts[this.text]) {
					typed += len(builder.Separator)
				}
				values, scores = append(appendOptions(values, set), from, numbers[mv.to]), append(scores, maximize.Score{Size: mv.size, Typed: typed})
			}
		}
		if err := s.work.Spend(len(scores) - rows); err != nil {
			return nil, nil, nil, err
		}
		if len(scores) > s.problem.MaxRows {
			return nil, nil, nil, maximize.ErrTooWide
		}
	}
	return next, values, scores, nil
}

// movesFrom lists the ways in which a chunk's text can follow a joint.
func movesFrom(j joint, s string, closes bool, m *meter, ahead outlook) []move {
	blank := isBlank(s)
	switch {
	case blank && j.phase != inside:
		if closes && j.phase == after {
			j.phase = between
		}
		return []move{{to: j}}
	case j.phase == after || j.phase == finished:
		return nil
	case j.phase == between:
		s = strings.TrimLeftFunc(s, unicode.IsSpace)
	}
	var moves []move
	if ahead.sectionMayGoOn {
		size, tail := m.feed(j.tail, s)
		moves = append(moves, move{joint{inside, tail}, size})
	}
	if blank || !ahead.sectionMayEnd {
		return moves
	}
	size, tail := m.feed(j.tail, strings.TrimRightFunc(s, unicode.IsSpace))
	if ahead.promptMayEnd && !m.additive() {
		moves = append(moves, move{joint{phase: finished}, size + m.size(tail)})
	}
	next := joint{phase: after, tail: tail + builder.Separator}
	if closes {
		next.phase = between
	}
	if m.additive() || !ahead.slash {
		size, next.tail = size+m.size(next.tail), ""
	}
	return append(moves, move{next, size})
}

func (s *search) outlooks(chunks []*chunk) []outlook {
	outlooks, ahead := make([]outlook, len(chunks)), outlook{promptMayEnd: true}
	for k, c := range slices.Backward(chunks) {
		if c.closes {
			ahead.sectionMayEnd, ahead.sectionMayGoOn = true, false
		}
		outlooks[k] = ahead
		mayBeBlank, slash := false, false
		for _, this := range s.cells(c) {
			t := strings.TrimLeftFunc(c.texts[this.text], unicode.IsSpace)
			mayBeBlank, slash, ahead.sectionMayGoOn = mayBeBlank || t == "", slash || strings.HasPrefix(t, "/"), ahead.sectionMayGoOn || t != ""
		}
		ahead.sectionMayEnd, ahead.promptMayEnd, ahead.slash = ahead.sectionMayEnd && mayBeBlank, ahead.promptMayEnd && mayBeBlank, slash || ahead.slash && mayBeBlank
	}
	return outlooks
}
