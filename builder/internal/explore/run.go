package explore

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// An outcome is what the builder has made of some params.
type outcome struct {
	text  string
	shown []*find.Passage
	// absent are the fields that it has looked for in vain, in order, and copied the maps that it has copied.
	absent, copied [][]string
	err            error
	refused        []guard.Refusal
	// junk counts the junkWords that are not the builder's own text, and echoes our example.
	junk, echoes int
}

// junkWords are what a missing value, or one of the wrong type, prints as.
var junkWords = []string{"undefined", "[object ", "NaN", "None", "<no value>", "Invalid Date"}

var errOutOfRuns, errEmpty = errors.New("the runs are used up"), errors.New("the prompt is empty")

// keyOf returns where the outcome of a setting is kept.
func (e *explorer) keyOf(s setting) string {
	return e.envIn(s).String() + string(e.root.valueIn(s).AppendJSON(nil))
}

func (e *explorer) run(s setting) *outcome {
	values, env := e.root.valueIn(s), e.envIn(s)
	params := values.AppendJSON(nil)
	key := env.String() + string(params)
	if known := e.outcomes[key]; known != nil {
		return known
	}
	if e.spent() || slices.ContainsFunc(s.dials(), func(d *dial) bool { return d.options[s[d]].fatal }) || !e.admits(env) {
		return &outcome{err: errOutOfRuns}
	}
	answer, err := e.Runner.AskIn(e.ctx, params, env)
	out := &outcome{absent: answer.Absent, copied: answer.Copied, refused: answer.Refused, err: err}
	e.outcomes[key] = out
	if refusal, found := e.newRefusal(s, answer); found {
		out.err = cmp.Or(err, errors.New(refusal.String()))
		e.noteRefused(s, refusal)
	}
	e.Progress(len(e.outcomes), e.MaxRuns)
	if _, thrown := errors.AsType[*builder.ThrownError](err); err != nil && !thrown {
		e.blame(s)
	}
	if out.err == nil {
		e.read(out, answer, values)
	}
	return out
}

// mostRestarts bounds the time that guesses may hang for.
const mostRestarts = 8

// mostIdleRuns in a row that find nothing new end a stage of exploring. It is a count, since a clock would make packs differ.
var mostIdleRuns = 600

// renewPatience is for a new passage, a larger prompt, or the start of a stage.
func (e *explorer) renewPatience() { e.idleSince = len(e.outcomes) }

func (e *explorer) spent() bool { return e.atLimit() || len(e.outcomes)-e.idleSince >= mostIdleRuns }

func (e *explorer) atLimit() bool {
	return len(e.outcomes) >= e.MaxRuns || e.restarts >= mostRestarts || e.ctx.Err() != nil
}

// blame keeps the options that were new to a fatal run from costing another restart.
func (e *explorer) blame(s setting) {
	e.restarts++
	for _, d := range s.dials() {
		d.options[s[d]].fatal = !e.survived[pick{d, s[d]}]
	}
}

func (e *explorer) read(out *outcome, answer run.Answer, params value.Value) {
	out.text = answer.Output.Content()
	body, err := answer.Origin.Read(answer.Output)
	if out.err = err; body != nil {
		out.text = body.Shown(body.System.Text, body.Tools)
	}
	if err == nil && strings.TrimSpace(out.text) == "" {
		out.err = errEmpty
	}
	key := [2]string{out.text, answer.Evaluated}
	if same := e.byOutput[key]; same != nil {
		out.text, out.shown, out.junk, out.echoes = same.text, same.shown, same.junk, same.echoes
		return
	}
	placed := &find.Run{Run: reach.Run{Text: out.text, Evaluated: answer.Evaluated}}
	e.all = e.Runner.Sources().Place(placed)
	out.shown, e.byOutput[key] = placed.Shown, out
	params.MapScalars(func(v value.Value) value.Value { // our own value, printed, shows nothing of the builder
		out.shown = slices.DeleteFunc(out.shown, func(p *find.Passage) bool { return p.Spells(v.Text) && strings.Contains(out.text, v.Text) })
		return v
	})
	output := text.Traced{Text: out.text, Spans: placed.Spans}
	out.junk, out.echoes = unwritten(output, junkWords...), unwritten(output, example)
}

// unwritten counts some words where they are not the text of a source.
func unwritten(output text.Traced, words ...string) (count int) {
	for _, word := range words {
		for start, end := range text.Occurrences(output.Text, word) {
			span := output.SpanAt(start)
			isWritten := span.From.File != nil && span.Start <= start && start < span.End
			next, _ := utf8.DecodeRuneInString(output.Text[end:])
			if !isWritten && (!unicode.IsLower(next) || word[0] == '[') {
				count++
			}
		}
	}
	return count
}

// clean reports whether an outcome is a prompt that our values have not spoiled.
func (e *explorer) clean(out *outcome) bool { return out.err == nil && out.junk <= e.ownJunk }

var notCallable = text.LazyRegexp(`is not a function|is not callable`)

// lacksMethod reports whether the code has called something that is no function.
func (out *outcome) lacksMethod() bool {
	return out.err != nil && notCallable().MatchString(out.err.Error())
}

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
	const mostFields, mostSuspects = 64, 64
	if e.started && errors.Is(e.run(s).err, errEmpty) {
		return false // no field is missing; the setting has turned all the text off
	}
	var filled []*dial
	e.typeRequired(s)
	out := e.run(s)
	for progress := true; progress && !e.clean(out) && len(filled) < mostFields; {
		suspects := e.notice(out, s)
		slices.Reverse(suspects)
		progress = false
		for _, d := range suspects[:min(len(suspects), mostSuspects)] {
			if e.chooseType(d, s); d.first != 0 || len(d.options) < 2 || d.options[0].value.Kind != value.Null {
				continue
			}
			if next := e.run(s.with(d, 1)); next.better(out) || next.err == nil == (out.err == nil) && !e.clean(next) && len(readsBelow(d.path(), next)) > 0 && e.mendsBelow(d, s, out) {
				d.first, filled, progress = 1, append(filled, d), true
				e.typeRequired(s) // the run may now get as far as one that it had not read
				out = e.run(s)
				break
			}
		}
	}
	for _, d := range filled { // one may only have changed how the run fails
		if d.first = 0; e.clean(out) && !e.clean(e.run(s)) || !e.clean(out) && !e.started {
			d.first = 1
		}
	}
	return e.clean(out)
}

// typeRequired chooses the types of the fields that always have a value, until the run is clean.
func (e *explorer) typeRequired(s setting) {
	for i := 0; i < len(e.dials) && !e.clean(e.run(s)); i++ {
		if d := e.dials[i]; d.first > 0 {
			e.chooseType(d, s)
		}
	}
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
var builtins = strings.Fields(`length trim trimStart trimEnd toLowerCase toUpperCase startsWith endsWith includes indexOf split slice substring replace replaceAll
	charAt padStart padEnd match localeCompare normalize toFixed toISOString getTime map filter join forEach flatMap flat some every find reduce sort toSorted concat push
	has get at entries keys values strip lstrip rstrip lower upper startswith endswith splitlines append isoformat strftime`)

// IsBuiltin reports whether a key is one of those.
func IsBuiltin(key string) bool { return slices.Contains(builtins, key) }

// readsBelow returns the fields that a run has looked for in the value at a path.
func readsBelow(path []string, out *outcome) (keys []string) {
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
	for _, path := range out.copied {
		if d := e.root.at(keysOf(path)); d != nil {
			d.copied = true
		}
	}
	for _, read := range out.absent {
		keys := keysOf(read)
		if len(keys) == 0 {
			continue
		}
		d := e.root.at(keys[:len(keys)-1])
		if d == nil || !d.typed && d.options[0].value.Kind == value.Null || len(keys) > deepest || d != e.root && IsBuiltin(keys[len(keys)-1]) {
			continue
		}
		key := keys[len(keys)-1]
		if e.clue(key).IsMethod() && !IsBuiltin(key) {
			key += find.Method
		}
		kid := d.kid(key, "")
		if kid == nil && len(d.kids) < widest {
			kid = e.newDial(d, key, s)
		}
		if kid != nil && !slices.Contains(dials, kid) {
			dials = append(dials, kid)
		}
	}
	return dials
}
