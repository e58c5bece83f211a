package skills

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	blockStart = "<available_skills>\n"
	blockEnd   = "</available_skills>"
)

// Select applies precedence, eligibility and the limits to what Discover found.
func Select(found []Skill, host Host, limits Limits) *Snapshot {
	all := slices.Clone(found)
	for i := range all {
		all[i].Location = compact(all[i].Location, host.Home)
	}
	var entries text.Writer
	count, size := 0, limits.PreambleChars+len(blockStart+blockEnd)
	tooMany := fmt.Sprintf("it is past the limit of %s skills", text.Number(limits.MaxSkills))
	tooLong := fmt.Sprintf("it is past the block's limit of %s chars", text.Number(limits.MaxChars))
	for _, skill := range merge(all) {
		if skill.Status != Included {
			continue
		}
		if lack := host.lacks(skill.needs); lack != "" {
			skill.leaveOut(Ineligible, lack)
			continue
		}
		count++
		if count > limits.MaxSkills {
			skill.leaveOut(Dropped, tooMany)
			continue
		}
		entry := skill.entry()
		size += text.UTF16(entry.Text)
		if size > limits.MaxChars {
			skill.leaveOut(Dropped, tooLong)
			continue
		}
		skill.Reason = "eligible"
		entries.Add(entry)
	}
	snapshot := &Snapshot{Skills: all}
	if entries.Len() > 0 {
		var block text.Writer
		block.AddFrom(blockStart, text.Place{})
		block.Add(entries.Traced())
		block.AddFrom(blockEnd, text.Place{})
		snapshot.Block = block.Traced()
	}
	return snapshot
}

// merge lets a later skill replace an earlier one of the same name, in its place.
// A skill that the host never read replaces none.
func merge(all []Skill) []*Skill {
	var merged []*Skill
	places := map[string]int{}
	for i := range all {
		skill := &all[i]
		switch at, seen := places[skill.Name]; {
		case skill.Status == Invalid || skill.Status == Dropped:
		case seen:
			merged[at].leaveOut(Shadowed, fmt.Sprintf("the %s skill of the same name replaces it: %s", skill.Source, skill.File))
			merged[at] = skill
		default:
			places[skill.Name], merged = len(merged), append(merged, skill)
		}
	}
	return merged
}

func compact(location, home string) string {
	home = strings.TrimSuffix(filepath.ToSlash(home), "/")
	if rest, ok := strings.CutPrefix(location, home+"/"); ok && home != "" {
		return "~/" + rest
	}
	return location
}

// Entry returns the skill's lines in the block.
func (s Skill) Entry() string { return s.entry().Text }

var escapeXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;", "\n", "&#10;", "\r", "&#13;")

func (s Skill) entry() text.Traced {
	var w text.Writer
	field := func(tag, plain string, written text.Traced) {
		w.AddFrom("    <"+tag+">", s.At)
		if escaped := escapeXML.Replace(strings.ToValidUTF8(plain, "\ufffd")); escaped == written.Text {
			w.Add(written)
		} else {
			w.AddFrom(escaped, cmp.Or(written.SpanAt(0).From, s.At))
		}
		w.AddFrom("</"+tag+">\n", s.At)
	}
	w.AddFrom("  <skill>\n", s.At)
	field("name", s.Name, s.name)
	field("description", s.Description, s.description)
	field("location", s.Location, text.Traced{})
	w.AddFrom("  </skill>\n", s.At)
	return w.Traced()
}
