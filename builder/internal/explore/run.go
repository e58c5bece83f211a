package explore

import (
	"errors"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/passage"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/text"
)

// An outcome is what the builder has made of some params.
type outcome struct {
	text  string
	shown []*passage.Passage
	// absent are the fields that it has looked for in vain, in order.
	absent [][]string
	err    error
	// junk counts what a missing value, or one of the wrong type, prints as.
	junk int
}

var junk = text.LazyRegexp(`\bundefined\b|\[object \w+\]|\bNaN\b|\bNone\b|<no value>|Invalid Date`)

var errOutOfRuns = errors.New("the runs are used up")

func (e *explorer) run(s setting) *outcome {
	values := e.root.valueIn(s)
	params := values.AppendJSON(nil)
	if known := e.outcomes[string(params)]; known != nil {
		return known
	}
	if e.spent() || slices.ContainsFunc(s.dials(), func(d *dial) bool { return d.options[s[d]].fatal }) {
		return &outcome{err: errOutOfRuns}
	}
	answer, err := e.Runner.Ask(e.ctx, params)
	out := &outcome{absent: answer.Absent, err: err}
	e.outcomes[string(params)] = out
	e.Progress(len(e.outcomes), e.MaxRuns)
	if _, thrown := errors.AsType[*program.ThrownError](err); err != nil && !thrown {
		e.blame(s)
	}
	if err == nil {
		e.read(out, answer, values)
	}
	return out
}

// mostRestarts bounds the time that guesses may hang for.
const mostRestarts = 8

func (e *explorer) spent() bool {
	return len(e.outcomes) >= e.MaxRuns || e.restarts >= mostRestarts || e.ctx.Err() != nil
}

// blame keeps the options that were new to a fatal run from costing another restart.
func (e *explorer) blame(s setting) {
	e.restarts++
	for _, d := range s.dials() {
		d.options[s[d]].fatal = !e.survived[pick{d, s[d]}]
	}
}

func (e *explorer) read(out *outcome, answer program.Answer, params value.Value) {
	out.text = answer.Output.Content()
	body, err := request.Parse(answer.Output)
	if out.err = err; body != nil {
		out.text = body.System.Text
		for _, tool := range body.Tools {
			out.text += "\n\n" + tool.Strings.Text
		}
		out.text += body.Rest(out.text)
	}
	if err == nil && strings.TrimSpace(out.text) == "" {
		out.err = errors.New("the prompt is empty")
	}
	key := [2]string{out.text, answer.Evaluated}
	if same := e.byOutput[key]; same != nil {
		out.text, out.shown, out.junk = same.text, same.shown, same.junk
		return
	}
	run := &passage.Run{Text: out.text, Evaluated: answer.Evaluated}
	e.all = e.Runner.Sources().Place(run).All
	out.shown, e.byOutput[key] = run.Shown, out
	params.MapScalars(func(v value.Value) value.Value { // our own value, printed, shows nothing of the builder
		out.shown = slices.DeleteFunc(out.shown, func(p *passage.Passage) bool { return p.Spells(v.Text) })
		return v
	})
	// The same words in the builder's own text are no junk.
	written := text.Traced{Text: out.text, Spans: run.Spans}
	for _, word := range []string{"undefined", "[object", "NaN", "None", "<no value>", "Invalid Date"} {
		for start := range text.Occurrences(out.text, word) {
			span := written.SpanAt(start)
			if (span.From.File == nil || start < span.Start || start >= span.End) && junk().MatchString(out.text[max(0, start-1):min(len(out.text), start+24)]) {
				out.junk++
			}
		}
	}
}

// clean reports whether an outcome is a prompt that our values have not spoiled.
func (e *explorer) clean(out *outcome) bool { return out.err == nil && out.junk <= e.ownJunk }

// better reports whether a run has got further than another.
func (out *outcome) better(before *outcome) bool {
	if before.err != nil {
		return out.err == nil || !errors.Is(out.err, errOutOfRuns) && out.err.Error() != before.err.Error()
	}
	return out.err == nil && out.junk < before.junk
}

// mend gives a value to each absent field that a run cannot do without. Such a field has
// one from then on, since no variant could leave it out. It reports whether the run is clean.
func (e *explorer) mend(s setting) bool {
	const mostFields, mostSuspects = 12, 16
	var filled []*dial
	for i := 0; i < len(e.dials) && !e.clean(e.run(s)); i++ {
		if d := e.dials[i]; d.first > 0 {
			e.chooseType(d, s)
		}
	}
	out := e.run(s)
	for progress := true; progress && !e.clean(out) && len(filled) < mostFields; {
		suspects := e.notice(out, s)
		slices.Reverse(suspects)
		progress = false
		for _, d := range suspects[:min(len(suspects), mostSuspects)] {
			if e.chooseType(d, s); d.first != 0 || len(d.options) < 2 || d.options[0].value.Kind != value.Null {
				continue
			}
			if next := e.run(s.with(d, 1)); next.better(out) || next.err == nil == (out.err == nil) && !e.clean(next) && len(d.readsBelow(next)) > 0 && e.mendsBelow(d, s, out) {
				d.first, filled, progress = 1, append(filled, d), true
				out = e.run(s)
				break
			}
		}
	}
	if !e.clean(out) && e.started {
		for _, d := range filled {
			d.first = 0
		}
	}
	return e.clean(out)
}

// mendsBelow reports whether a map helps once one of its own fields is there.
func (e *explorer) mendsBelow(d *dial, s setting, before *outcome) bool {
	opened := s.with(d, 1)
	return slices.ContainsFunc(e.notice(e.run(opened), opened), func(inner *dial) bool {
		if inner.parent != d {
			return false
		}
		e.chooseType(inner, opened)
		return len(inner.options) > 1 && e.run(opened.with(inner, 1)).better(before)
	})
}

// builtins are what code reads of a string or a list, and so are no fields of a map.
var builtins = strings.Fields(`length size trim trimStart trimEnd toLowerCase toUpperCase startsWith endsWith includes indexOf split slice substring replace replaceAll
	charAt padStart padEnd match localeCompare normalize toFixed toISOString getTime map filter join forEach flatMap flat some every find reduce sort toSorted concat push
	has get at entries keys values strip lstrip rstrip lower upper startswith endswith splitlines items append isoformat strftime`)

// IsBuiltin reports whether a key is one of those.
func IsBuiltin(key string) bool { return slices.Contains(builtins, key) }

// readsBelow returns the fields that a run has looked for in the dial's value.
func (d *dial) readsBelow(out *outcome) (keys []string) {
	path := d.path()
	for _, read := range out.absent {
		if read = keysOf(read); len(read) == len(path)+1 && slices.Equal(read[:len(path)], path) {
			keys = append(keys, read[len(path)])
		}
	}
	if slices.ContainsFunc(keys, IsBuiltin) {
		return nil
	}
	return keys
}

// notice returns a dial for each field that a run has found absent.
func (e *explorer) notice(out *outcome, s setting) (dials []*dial) {
	const deepest, widest = 5, 200
	for _, read := range out.absent {
		d, keys := e.root, keysOf(read)
		for i := 0; d != nil && i < len(keys)-1; i++ {
			d = d.kid(keys[i], "")
		}
		if d == nil || !d.typed && d.options[0].value.Kind == value.Null || len(keys) == 0 || len(keys) > deepest || d != e.root && IsBuiltin(keys[len(keys)-1]) {
			continue
		}
		kid := d.kid(keys[len(keys)-1], "")
		if kid == nil && len(d.kids) < widest {
			kid = e.newDial(d, keys[len(keys)-1], "", s)
		}
		if kid != nil && !slices.Contains(dials, kid) {
			dials = append(dials, kid)
		}
	}
	return dials
}
