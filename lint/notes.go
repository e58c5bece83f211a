package lint

import (
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/skills"
)

// notes says what a run assumed, and what is out of the prompt through no fault.
func notes(source builder.Source) []string {
	var notes []string
	if source.Program != nil && source.Params == nil {
		notes = append(notes,
			"the params, hints included, came from the pack; your program may use other hints in production",
			"declared sizes (maxChars, maxItems) are assumed; nothing checks that your program keeps to them")
	}
	if source.File != nil || source.Pack.Inputs.Skills == nil {
		return notes
	}
	for _, status := range []skills.Status{skills.Shadowed, skills.Ineligible, skills.Disabled} {
		var names []string
		for _, skill := range source.Pack.Inputs.Skills.Skills {
			if skill.Status == status {
				names = append(names, fmt.Sprintf("%s (%s)", skill.Name, skill.Source))
			}
		}
		const most = 8
		if len(names) > most {
			names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
		}
		if len(names) > 0 {
			notes = append(notes, fmt.Sprintf("%s skills, not counted: %s; promptscope skills says why", status, strings.Join(names, ", ")))
		}
	}
	return notes
}
