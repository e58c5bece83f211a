package reply

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const mediaMark = "MEDIA:"

// takeMedia removes the lines that name attachments, and the tag that makes audio a voice note.
func (v *Verdict) takeMedia(answer string) string {
	if !strings.Contains(answer, mediaMark) && !audioTag().MatchString(answer) {
		return answer
	}
	var kept []string
	removed := false
	for line := range text.Lines(strings.TrimRightFunc(answer, isBlank)) {
		named, marked := strings.CutPrefix(strings.TrimLeftFunc(line.Text, isBlank), mediaMark)
		if !marked || line.Fenced || named == "" {
			kept = append(kept, line.Text)
			continue
		}
		left, taken := v.attach(named)
		if !taken {
			v.warn("%s names no URL or file, so it stays visible", text.Head(trim(line.Text), 60, text.Chars))
			left = trim(line.Text)
		}
		removed = removed || taken
		if left != "" {
			kept = append(kept, left)
		}
	}
	rest := spacesAtEnd().ReplaceAllString(strings.Join(kept, "\n"), "\n")
	rest = severalSpaces().ReplaceAllString(rest, " ")
	v.AudioAsVoice = audioTag().MatchString(rest)
	if v.AudioAsVoice {
		rest = squeezed(audioTag().ReplaceAllString(rest, " "))
	} else if !removed {
		return answer
	}
	if whole := trim(strings.Join(kept, "\n")); indentedLine().MatchString(whole) || strings.Contains(whole, "\n\n") {
		v.warn("with an attachment or the audio tag, the text loses its blank lines and its indentation")
	}
	return trim(blankLines().ReplaceAllString(rest, "\n"))
}

// attach reads what follows the mark: sources between blanks, or one that has blanks in it.
func (v *Verdict) attach(named string) (left string, taken bool) {
	named = strings.TrimPrefix(trim(named), "`")
	words := strings.FieldsFunc(named, isBlank)
	if n := len(named); n > 1 && named[0] == named[n-1] && strings.ContainsRune("\"'`", rune(named[0])) {
		named = trim(named[1 : n-1])
		words = []string{named}
	}
	var sources, others []string
	for _, word := range words {
		if source := bareSource(word); isSource(source) {
			sources = append(sources, source)
		} else {
			others = append(others, word)
		}
	}
	whole := bareSource(named)
	isLocal := isPath(named) || strings.HasPrefix(named, "file://")
	pathWithBlanks := len(sources) == 1 && len(others) > 0 && isLocal && isSource(whole)
	if pathWithBlanks || len(sources) == 0 && (isSource(whole) || isFileName(whole)) {
		sources, others = []string{whole}, nil
	}
	v.Media = append(v.Media, sources...)
	if len(sources) == 0 {
		return "", isLocal
	}
	return strings.Join(others, " "), true
}

func bareSource(word string) string {
	return strings.TrimPrefix(strings.TrimRight(strings.TrimLeft(word, "`\"'[{("), "`\"'\\})],"), "file://")
}

var (
	webAddress = text.LazyRegexp(`(?i)^https?://`)
	scheme     = text.LazyRegexp(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	drive      = text.LazyRegexp(`^[a-zA-Z]:[\\/]`)
	extension  = text.LazyRegexp(`\.\w{1,10}$`)
)

const longestSource = 4096

func isSource(s string) bool {
	return text.UTF16(s) <= longestSource && (webAddress().MatchString(s) || isPath(s))
}

func isPath(s string) bool {
	return strings.HasPrefix(s, "~") || drive().MatchString(s) || strings.ContainsAny(s, `/\`) && !scheme().MatchString(s)
}

func isFileName(s string) bool {
	return text.UTF16(s) <= longestSource && extension().MatchString(s) && !scheme().MatchString(s)
}

// sendsSomething reports whether there is a message. Quick replies only ride on one.
func (v *Verdict) sendsSomething(rest string) bool {
	return rest != "" || len(v.Media) > 0 || slices.ContainsFunc(v.Directives, func(d Directive) bool { return d.Name != "quick_replies" })
}
