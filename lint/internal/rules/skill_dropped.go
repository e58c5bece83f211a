package rules

import "github.com/remoteclaw/promptscope/builder/host/skills"

var skillDroppedRule = Rule{
	ID: "skill-dropped", Severity: Warning,
	Summary: "a skill that is lost to a limit",
	Details: `The host skips a SKILL.md that is too large, lists only so many skills, and stops when their block is full.
Your own skills come last, so they go first. Shorten descriptions, or remove skills that you do not use.`,
	Bad: `-- prompt.yaml --
skills: {sample: skills, maxChars: 530}
-- main.md --
Skills: {{.skillsBlock}}
-- skills/trips/SKILL.md --
---
description: Use this skill whenever the user would like any help at all with planning a trip.
---`,
	Good: `-- prompt.yaml --
skills: {sample: skills, maxChars: 530}
-- main.md --
Skills: {{.skillsBlock}}
-- skills/trips/SKILL.md --
---
description: Plan a trip.
---`,
	skip:  needsParams,
	reads: readsPack,
	start: eachSkill(func(skill skills.Skill) string {
		if skill.Status == skills.Dropped {
			return "is left out: " + skill.Reason
		}
		return ""
	}),
}
