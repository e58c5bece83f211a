package rules

import (
	"context"
	"path"

	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/host/skills"
)

var skillInvalidRule = Rule{
	ID: "skill-invalid", Severity: Warning,
	Summary: "a SKILL.md that the host cannot read",
	Details: `OpenClaw drops a skill without a word if its front matter is no valid YAML, has no description, or follows a BOM.
The usual cause is a colon in a description without quotes. The agentskills spec allows a description of 1,024 chars, and a name
of 64 lower-case letters, digits and single hyphens. Claude Code takes a skill with no description, and cuts one at 1,536 chars.`,
	Bad: `-- prompt.yaml --
skills: {sample: skills}
-- main.md --
Skills: {{.skillsBlock}}
-- skills/trips/SKILL.md --
---
description: Plan trips. Use when: dates are known
---`,
	Good: `-- prompt.yaml --
skills: {sample: skills}
-- main.md --
Skills: {{.skillsBlock}}
-- skills/trips/SKILL.md --
---
description: "Plan trips. Use when: dates are known"
---`,
	skip: func(s Subject) string {
		if file := s.Source.File; file != nil && path.Base(file.Name) == "SKILL.md" {
			return ""
		}
		return needsParams(s)
	},
	reads: readsPack,
	start: func(p *pass) Hooks {
		if p.document == nil {
			return eachSkill(skillFault)(p)
		}
		return Hooks{Done: func(context.Context) error {
			if at, cause := skills.Check(p.document); cause != "" {
				p.at(at, "", "this is no sound skill: %s", cause)
			}
			return nil
		}}
	},
}

func skillFault(skill skills.Skill) string {
	if skill.Status == skills.Invalid {
		return "is left out: " + skill.Reason
	}
	if skill.Warning != "" {
		return "is read here, but " + skill.Warning
	}
	return ""
}

// eachSkill makes a rule of a function that says what is wrong with a skill.
func eachSkill(fault func(skills.Skill) string) func(*pass) Hooks {
	return func(p *pass) Hooks {
		if p.pack.Inputs.Skills == nil {
			return Hooks{}
		}
		return Hooks{Done: func(context.Context) error {
			section := sectionPrinting(p.pack, host.SkillsParam)
			for _, skill := range p.pack.Inputs.Skills.Skills {
				if message := fault(skill); message != "" {
					p.Report(Finding{At: skill.At, Section: section, WholeFile: skill.At.Offset == 0}, "", "skill %s %s", skill.Name, message)
				}
			}
			return nil
		}}
	}
}
