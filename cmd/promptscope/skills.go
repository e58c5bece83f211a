package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

type skillsJSON struct {
	Pack     string      `json:"pack"`
	Encoding string      `json:"encoding"`
	Estimate bool        `json:"estimate,omitempty"`
	Tokens   int         `json:"tokens"`
	Skills   []skillJSON `json:"skills"`
}

type skillJSON struct {
	Name     string        `json:"name"`
	Source   string        `json:"source"`
	File     string        `json:"file"`
	Included bool          `json:"included"`
	Status   skills.Status `json:"status"`
	Reason   string        `json:"reason"`
	Warning  string        `json:"warning,omitempty"`
	// Tokens is what the skill costs in the prompt.
	Tokens int `json:"tokens"`
}

func (a *app) skillsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skills",
		Short: "List every skill that was found, and why it is in or out",
		Example: `  promptscope skills --workspace ~/my-agent --skills personal=~/.agents/skills
  promptscope skills --workspace . --host ci-host.yaml --format snapshot > skills.json`,
		Args: cobra.NoArgs,
	}
	flags, format := a.addSourceFlags(cmd), addChoiceFlag(cmd, "format", "text", "json", "snapshot")
	showOnly(cmd, "pack", "encoding", "workspace", "skills", "host", "snapshot")
	cmd.RunE = func(*cobra.Command, []string) error {
		pack, snapshot, err := a.selectSkills(flags)
		if err != nil {
			return err
		}
		if format.value == "snapshot" {
			encoded, err := snapshot.MarshalJSON()
			if err == nil {
				_, err = a.stdout.Write(encoded)
			}
			return err
		}
		counter, err := tokens.New(flags.encoding.value)
		if err != nil {
			return err
		}
		out := describeSkills(pack, snapshot, counter)
		if format.value == "json" {
			return report.JSON(a.stdout, out)
		}
		a.printSkills(out)
		return nil
	}
	return cmd
}

// selectSkills uses the assistant pack's limits unless another pack has its own.
func (a *app) selectSkills(flags *sourceFlags) (*builder.Pack, *skills.Snapshot, error) {
	pack, err := flags.LoadPack()
	if err == nil && pack.SkillLimits == nil {
		pack, err = builder.Builtin("assistant")
	}
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := flags.LoadSkills(*pack.SkillLimits)
	snapshot = cmp.Or(snapshot, pack.Inputs.Skills)
	if err == nil && snapshot == nil {
		err = errors.New("there are no skills to list; add --workspace or --skills")
	}
	return pack, snapshot, err
}

func describeSkills(pack *builder.Pack, snapshot *skills.Snapshot, counter builder.Counter) skillsJSON {
	out := skillsJSON{Pack: pack.Name, Encoding: counter.Encoding(), Estimate: tokens.Estimated(counter.Encoding()), Tokens: counter.Count(snapshot.Block.Text), Skills: []skillJSON{}}
	for _, skill := range snapshot.Skills {
		listed := skillJSON{
			Name: skill.Name, Source: skill.Source, File: skill.File, Included: skill.Status == skills.Included,
			Status: skill.Status, Reason: lint.Mask(skill.Reason), Warning: skill.Warning,
		}
		if listed.Included {
			listed.Tokens = counter.Count(skill.Entry())
		}
		out.Skills = append(out.Skills, listed)
	}
	return out
}

func (a *app) printSkills(out skillsJSON) {
	t, included := table.New("lllrl", "skill", "source", "status", "tokens", "why"), 0
	for _, skill := range out.Skills {
		cost := "-"
		if skill.Included {
			cost, included = tokens.Figure(skill.Tokens, out.Estimate), included+1
		}
		why := cmp.Or(skill.Warning, skill.Reason)
		if skill.Status == skills.Invalid {
			why = skill.File + ", " + why
		}
		t.Add(skill.Name, skill.Source, string(skill.Status), cost, why)
	}
	a.print("%s\n%s of %s in the prompt, for %s (%s), by the limits of pack %s", t.Text(""),
		text.Number(included), text.Plural(len(out.Skills), "skill"), tokens.Figure(out.Tokens, out.Estimate)+" tokens", out.Encoding, text.Inline(out.Pack))
}
