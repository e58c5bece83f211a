package lint

import (
	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
)

// notes says what a run assumed, and what is out of the prompt through no fault.
func notes(source builder.Source) []string {
	var notes []string
	if source.Can().RunCode && source.Params == nil {
		notes = append(notes,
			"only the toggles were swept; other values kept their samples",
			"the params, hints included, came from the pack; your program may use other hints in production",
			"declared sizes (maxChars, maxItems) are assumed; nothing checks that your program keeps to them")
	}
	if source.Can().Vary {
		notes = append(notes, host.Notes(source.Pack.Inputs)...)
	}
	return notes
}
