package reply

import (
	"regexp"
	"strings"
)

const (
	current  = "current"
	audioTag = "[[audio_as_voice]]"
)

// tagSet matches the host's reply tags.
type tagSet struct {
	spellings []string
	pattern   *regexp.Regexp
}

func compileTags(spellings []string) tagSet {
	if len(spellings) == 0 {
		spellings = []string{"[[reply_to_current]]", "[[reply_to:<id>]]"}
	}
	var forms []string
	for _, spelling := range append([]string{audioTag}, spellings...) {
		form := regexp.QuoteMeta(strings.ToValidUTF8(strings.Trim(spelling, "[] "), ""))
		form = strings.ReplaceAll(form, ":", `\s*:\s*`)
		forms = append(forms, strings.Replace(form, "<id>", `([^\]\s][^\]\n]*)`, 1))
	}
	return tagSet{spellings, regexp.MustCompile(`(?i)\[\[\s*(?:` + strings.Join(forms, "|") + `)\s*\]\]`)}
}

// takeTags removes every tag. The last explicit id wins, also over "current".
func (v *Verdict) takeTags(answer string, tags tagSet) string {
	var ids []string
	wantsCurrent := false
	matches := tags.pattern.FindAllStringIndex(answer, -1)
	for _, match := range matches {
		groups := tags.pattern.FindStringSubmatch(answer[match[0]:match[1]])
		switch id := strings.TrimSpace(strings.Join(groups[1:], "")); {
		case id != "":
			ids = append(ids, id)
		case strings.EqualFold(strings.Join(strings.Fields(groups[0]), ""), audioTag):
			v.AudioAsVoice = true
		default:
			wantsCurrent = true
		}
	}
	if len(ids) > 0 {
		v.ReplyTo = &ids[len(ids)-1]
		if wantsCurrent || ids[0] != *v.ReplyTo {
			v.warn("there are several reply tags; the last explicit id wins")
		}
	} else if wantsCurrent {
		v.ReplyTo = new(current)
	}
	return without(answer, matches)
}

// without cuts ranges, given in order, out of s and leaves no double space.
func without(s string, ranges [][]int) string {
	var out []byte
	from := 0
	for _, r := range ranges {
		out = append(out, s[from:max(from, r[0])]...)
		from = max(from, r[1])
		if strings.HasPrefix(s[from:], " ") && (len(out) == 0 || out[len(out)-1] == ' ' || out[len(out)-1] == '\n') {
			from++
		}
	}
	return string(append(out, s[from:]...))
}
