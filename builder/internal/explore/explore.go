// Package explore finds the params that take a builder through its branches. It changes
// one thing at a time, keeps what shows a new passage, and goes on from there.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// A Task says what to explore.
type Task struct {
	Runner *run.Runner
	Sample value.Value
	// Env has the variables that go with the sample.
	Env environ.Changes
	// Signature has the params that the builder takes by name.
	Signature []find.Shape
	MaxRuns   int
	Progress  func(done, total int)
	// Known, if set, is true for a passage that a pack reaches already, and Declared for its params.
	Known    func(*find.Passage) bool
	Declared func(param string) bool
}

type explorer struct {
	Task
	ctx   context.Context
	root  *dial
	dials []*dial
	clues *find.Clues

	// environment is the root of the variables' dials, and environments are those that were run in.
	environment                  *dial
	environments, triedVariables map[string]bool

	outcomes map[string]*outcome
	byOutput map[[2]string]*outcome
	survived map[pick]bool
	restarts int
	// idleSince is the number of runs that were made when the last had found something.
	idleSince int
	// usualRefusals are those of the sample, and refused the settings that have met another.
	usualRefusals []guard.Refusal
	refused       []refused
	// started is set once the sample has given a prompt, and ownJunk is what is in that one.
	started bool
	ownJunk int
	// aiming is set while one passage is sought, which has its own share of the runs.
	aiming bool

	all     []*find.Passage
	reached map[*find.Passage]bool
	// cases are the smallest settings that show each passage, and peaks the largest prompts.
	cases, peaks []setting
}

type pick struct {
	*dial
	option int
}

// Explore runs the builder on params of its own making. The same sources give the same result.
func Explore(ctx context.Context, task Task) (*Found, error) {
	e := &explorer{
		Task: task, ctx: ctx, outcomes: map[string]*outcome{}, byOutput: map[[2]string]*outcome{},
		survived: map[pick]bool{}, reached: map[*find.Passage]bool{},
		environments: map[string]bool{}, triedVariables: map[string]bool{},
		environment: &dial{key: environ.Key, options: []option{{value: emptyObject}}, typed: true},
		root:        &dial{options: []option{{value: task.Sample}}, typed: true, shape: find.Shape{Fields: task.Signature}},
	}
	e.addFields(e.root, nil)
	if e.run(nil).err != nil && e.restarts > 0 {
		return nil, e.run(nil).err
	}
	e.mend(nil)
	first := e.run(nil)
	if first.err != nil && len(task.Sample.Fields) > 0 { // a value that we have added may hide the sample's own fault
		for _, d := range e.dials {
			d.first = 0
		}
		first = e.run(nil)
	}
	if first.err != nil {
		return nil, cmp.Or(ctx.Err(), e.noFirstPrompt(first))
	}
	e.started, e.ownJunk = true, first.junk
	e.addVariables()
	e.try(nil)
	const mostRounds = 4
	for round, before := 0, -1; round < mostRounds && len(e.reached) > before; round++ {
		before = len(e.reached)
		e.renewPatience()
		e.addVariables()
		e.tryDials(0)
		e.renewPatience()
		e.preferMembers()
		e.peaks = nil
		for _, mode := range e.modes() {
			e.peaks = append(e.peaks, e.climb(mode))
			e.tryDials(0)
		}
		e.renewPatience()
		e.aimAtRest()
	}
	e.renewPatience()
	e.settle()
	found := e.found()
	return found, ctx.Err()
}

func (e *explorer) noFirstPrompt(out *outcome) error {
	if len(out.refused) > 0 && strings.HasSuffix(out.err.Error(), out.refused[0].String()) {
		return out.err // other params would not help
	}
	e.notice(out, nil)
	sample := e.root.valueIn(nil)
	for _, d := range e.root.kids {
		if sample.Get(d.key).Kind == value.Null {
			sample = sample.With(d.key, e.candidates(d)[0])
		}
	}
	return fmt.Errorf("%w\nif the builder needs params, give a sample of them with --params FILE; fill in this one:\n%s", out.err, sample.AppendJSON(nil))
}

// try runs a setting, and keeps it if it shows something new. It returns nil if it is no variant.
func (e *explorer) try(s setting) *outcome {
	if !e.mend(s) {
		return nil
	}
	out := e.run(s)
	for _, d := range s.dials() {
		e.survived[pick{d, s[d]}] = true
	}
	e.notice(out, s)
	for {
		i := slices.IndexFunc(out.shown, func(p *find.Passage) bool { return !e.reached[p] })
		if i < 0 {
			return out
		}
		e.renewPatience()
		small := e.shrink(s, func(other *outcome) bool { return slices.Contains(other.shown, out.shown[i]) })
		e.cases, e.reached[out.shown[i]] = append(e.cases, small), true
		for _, p := range e.run(small).shown {
			e.reached[p] = true
		}
	}
}

// shrink turns back each dial that a result does not need.
func (e *explorer) shrink(s setting, holds func(*outcome) bool) setting {
	for _, d := range slices.Backward(s.dials()) {
		if out := e.run(s.without(d)); e.clean(out) && holds(out) {
			s = s.without(d)
		}
	}
	return s
}

// tryDials tries each option in the setting that has led to its dial, from some dial on.
func (e *explorer) tryDials(first int) {
	for i := first; i < len(e.dials) && !e.spent(); i++ { // trying adds more
		d := e.dials[i]
		if e.chooseType(d, d.foundIn); d.member == "" && !d.isVariable() && len(d.options) > 1 {
			e.addConstants(d)
		}
		for option := d.first; option < len(d.options); option++ {
			e.turn(d.foundIn, d, option)
		}
	}
}

// turn tries an option in a setting, unless it has been idle twice: in the sample, and with all else on.
func (e *explorer) turn(from setting, d *dial, option int) *outcome {
	patience := 2
	if len(d.options) > 24 || d.member != "" && len(d.parent.kids) > 32 { // so many are mostly another name's
		patience = 1
	}
	next, usual := from.with(d, option), from.with(d, d.open)
	if d.options[option].idle >= patience {
		return nil
	}
	runs, out := len(e.outcomes), e.try(next)
	if d.echo(option) > 0 && len(e.outcomes) > runs {
		if other := e.run(usual); out == nil || slices.Equal(out.shown, other.shown) && len(out.text) <= len(other.text)+d.echo(option) {
			d.options[option].idle++
		} else {
			d.options[option].idle, d.unsure = math.MinInt, false
		}
	}
	return out
}

// modes are the sample, and the cases that replace a good part of its prompt with another.
func (e *explorer) modes() []setting {
	const mostModes = 6
	modes, usual := []setting{nil}, e.run(nil).shown
	for _, s := range e.cases {
		if lost := missing(usual, e.run(s).shown); len(s) == 1 && lost*5 > len(usual) && len(modes) < mostModes {
			modes = append(modes, s)
		}
	}
	return modes
}

// missing counts the passages that some others lack.
func missing(passages, others []*find.Passage) int {
	shown := map[*find.Passage]bool{}
	for _, p := range others {
		shown[p] = true
	}
	return len(slices.DeleteFunc(slices.Clone(passages), func(p *find.Passage) bool { return shown[p] }))
}

// climb turns each dial that makes a mode's prompt larger, which also tries each with the others on.
func (e *explorer) climb(mode setting) setting {
	current, size := mode, len(e.run(mode).text)
	step := func(next setting, out *outcome, echo int) {
		if out != nil && len(out.text) > size+echo {
			current, size = next, len(out.text)
			e.renewPatience()
		}
	}
	for _, s := range e.cases {
		next := mode.over(s.over(current))
		step(next, e.try(next), 0)
	}
	for i := 0; i < len(e.dials) && !e.spent(); i++ {
		d := e.dials[i]
		if _, pinned := mode[d]; pinned || d.identity != nil || d.guessed { // one more item or entry is always larger, so only the cases add those
			continue
		}
		e.chooseType(d, current)
		for option := d.first; option < len(d.options); option++ {
			step(current.with(d, option), e.turn(current, d, option), d.echo(option))
		}
	}
	e.renewPatience()
	return e.shrink(current, func(out *outcome) bool { return len(out.text) >= size })
}

// echo is how much an option may add by just being printed in place of another, which is no reason to keep it.
func (d *dial) echo(option int) int {
	if v := d.options[option].value; d.member == "" && (option == d.open || v.Kind == value.Bool || v.Kind == value.Null) {
		return 0
	}
	return 2*len(d.member) + 2*len(d.options[option].value.AppendJSON(nil))
}
