package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// notes says what a run assumed, and what is out of the prompt through no fault.
func notes(source builder.Source) []string {
	var notes []string
	if source.Program != nil && source.Params == nil {
		notes = append(notes, "only the toggles were swept; other values kept their samples")
		if source.Pack.Param(host.HintsParam) != nil {
			notes = append(notes, "the params, hints included, came from the pack; your program may use other hints in production")
		}
		if source.Pack.Grows() {
			notes = append(notes, "declared sizes (maxChars, maxItems) are assumed; nothing checks that your program keeps to them")
		}
	}
	if source.TakesParams() {
		notes = append(notes, host.Notes(source.Pack.Inputs)...)
	}
	return notes
}

// unplacedNote says so when most of the output is in no source file. If none is known, unreached says that.
func unplacedNote(reach *builder.Reach) string {
	if reach == nil || len(reach.Passages) == 0 && !reach.FromFunction || 2*reach.Placed >= reach.Letters {
		return ""
	}
	const note = "only %d%% of the prompt's text was found in a source file, so the rest has no line, " +
		"and its branches are unknown; name its files with --watch, as in --watch 'node_modules/NAME/**/*.js' for a package"
	return fmt.Sprintf(note, 100*reach.Placed/reach.Letters)
}

func (r *run) recordNotes() error {
	all := append(notes(r.source), r.sweep.Notes()...)
	if r.result.Unplaced = unplacedNote(r.sweep.Reach); r.result.Unplaced != "" {
		all = append(all, r.result.Unplaced)
	}
	if r.sweep.Search != nil {
		r.result.Searched = r.sweep.Search.Runs
	}
	if r.sweep.HasTools() || r.sweep.Runs() != nil {
		prompt, err := r.sweep.Prompt(r.ctx, r.result.Worst)
		if err != nil {
			return err
		}
		all = append(all, prompt.Notes()...)
		if len(prompt.Tools) > len(r.result.Tools) {
			r.result.Tools = Measure(&builder.Prompt{Tools: prompt.Tools}, r.options.Counter).ToolRows()
		}
	}
	if r.sweep.HasTools() && !slices.ContainsFunc(r.peaks, func(p *sweep.Peak) bool { return p.Of.HasTools() }) {
		all = append(all, "no budget covers the tools; give one of: request, or use --under-tokens")
	}
	for _, note := range all {
		if !slices.Contains(r.result.Notes, note) {
			r.result.Notes = append(r.result.Notes, note)
		}
	}
	for _, unread := range cmp.Or(r.source.Imports, &builder.Imports{}).Unread {
		r.result.skip("import", Mask(unread[0]), unread[1])
	}
	return nil
}
