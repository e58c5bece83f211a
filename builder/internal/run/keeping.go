package run

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
)

// A repeat is always checked if it has a value that no checked one has had. Other repeats, and all while exploring, get
// maxChecks processes, which end after maxCleared in which the builder has skipped only set-up, with no text of the prompt.
const maxChecks, maxCleared = 16, 4

// keeping is what a Runner knows of whether its builder keeps an answer. The Runner's lock guards it.
type keeping struct {
	isProven        bool
	checks, cleared int
	// tried has each value that a checked question has had, by its path.
	tried map[string]bool
	// lastJudged is closed when the answer to the latest question has been judged.
	lastJudged chan struct{}
}

// ask gives each run a process of its own once the builder has shown that it keeps an
// answer, since every variant would otherwise get the first one's prompt.
func (r *Runner) ask(ctx context.Context, q question) (Answer, error) {
	switch {
	case !r.Persistent():
		return r.askOnce(ctx, q)
	case r.keepsAnswer():
		return r.askAlone(ctx, q)
	}
	earlier, judged := r.queue(ctx)
	defer close(judged)
	warm, err := r.workers.ask(ctx, q)
	if earlier != nil {
		select {
		case <-earlier:
		case <-ctx.Done():
			return Answer{}, ctx.Err()
		}
	}
	if !r.keepsAnswer() && (err != nil || !warm.Repeats || !r.mayCheck(q)) {
		return warm, err
	}
	fresh, freshErr := r.askAlone(ctx, q)
	if err == nil && freshErr == nil {
		r.compare(warm, fresh)
	}
	return fresh, freshErr
}

// queue has answers judged in the order of their questions, so that the same ones are checked on every run.
func (r *Runner) queue(ctx context.Context) (earlier, judged chan struct{}) {
	judged = make(chan struct{})
	if !builder.IsUrgent(ctx) {
		r.mu.Lock()
		defer r.mu.Unlock()
		earlier, r.keeping.lastJudged = r.keeping.lastJudged, judged
	}
	return earlier, judged
}

func (r *Runner) askAlone(ctx context.Context, q question) (Answer, error) {
	alone := r.sibling()
	defer alone.Close()
	return alone.workers.ask(ctx, q)
}

func (r *Runner) keepsAnswer() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.keeping.isProven
}

func (r *Runner) mayCheck(q question) bool {
	var params any
	_ = json.Unmarshal(q.line, &params) // they are of our own writing
	r.mu.Lock()
	defer r.mu.Unlock()
	k := &r.keeping
	known := len(k.tried)
	k.note(q.env.String(), params)
	k.checks++
	return len(k.tried) > known && !r.Explore || k.checks <= maxChecks && k.cleared < maxCleared
}

func (k *keeping) note(path string, v any) {
	fields, isObject := v.(map[string]any)
	if !isObject {
		k.tried[fmt.Sprintf("%s=%#v", path, v)] = true
	}
	for name, field := range fields {
		k.note(path+"."+name, field)
	}
}

// compare notes what a fresh process tells of an answer that looked like a kept one.
func (r *Runner) compare(warm, fresh Answer) {
	differs := fresh.Output.Text != warm.Output.Text
	isCleared := !differs && slices.Equal(r.shownBy(warm), r.shownBy(fresh))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keeping.isProven = r.keeping.isProven || differs
	if isCleared {
		r.keeping.cleared++
	}
}

// shownBy has fewer passages for text from a cache, whose strings were not evaluated.
func (r *Runner) shownBy(answer Answer) []*find.Passage {
	placed := &find.Run{Run: reach.Run{Text: answer.Output.Text, Evaluated: answer.Evaluated}}
	if body, _ := answer.Origin.Read(answer.Output); body != nil { // its reader tells of a fault
		placed.Text = body.Shown(body.System.Text, body.Tools)
	}
	r.Sources().Place(placed)
	return placed.Shown
}
