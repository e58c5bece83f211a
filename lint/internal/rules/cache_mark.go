package rules

// leastCached is the smallest prefix, in tokens, that any model caches.
const leastCached = 512

// reportEarlyMarks finds a request that could be cached, and whose last cache mark comes too early for that.
func reportEarlyMarks(p *pass) {
	for _, run := range p.sweep.Runs() {
		before, after, at, found := run.Prompt.Envelope.LastMark(run.Prompt.Tools)
		// The provider may count half as many tokens again as our encoding does.
		if !found || p.counter.Count(before)*3/2 >= leastCached || p.counter.Count(before+after) < leastCached {
			continue
		}
		if at.InOutput() {
			at = sourceOf(run.Prompt, nil, at)
		}
		p.Report(Finding{At: at, Variant: run.Variant}, "mark",
			"the last cache mark follows %s, and no model caches fewer than %d, so nothing is cached; "+
				"move it to the last block that stays the same", p.cost(before), leastCached)
	}
}
