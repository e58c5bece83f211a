// Package reply shows what the host would do with a model's answer. It follows
// the host even where that is odd, and warns where the host loses something in
// silence.
package reply

import (
	"fmt"
	"slices"
	"strings"
)

// Options describe the host and the occasion. The zero Options are a LINE chat
// on a host with the usual tags and silent token.
type Options struct {
	// Tags are the host's spellings of its reply tags, such as "[[rc:reply]]"
	// and "[[rc:reply:<id>]]".
	Tags []string
	// SilentToken is the answer that sends nothing; NO_REPLY if empty.
	SilentToken string
	// Channel is where the answer goes. Only "line", or none, shows directives.
	Channel string
	// Heartbeat means that the answer is to a heartbeat poll.
	Heartbeat bool
}

// A Verdict is what becomes of an answer.
type Verdict struct {
	Deliver bool `json:"deliver"`
	// Reason says why nothing is delivered.
	Reason string `json:"reason,omitempty"`
	// ReplyTo is "current", a message id, or nil.
	ReplyTo      *string `json:"replyTo"`
	AudioAsVoice bool    `json:"audioAsVoice,omitempty"`
	// Media are the URLs and paths of attachments.
	Media      []string    `json:"media,omitempty"`
	Text       string      `json:"text"`
	Directives []Directive `json:"directives"`
	Warnings   []string    `json:"warnings"`
}

// Parse judges a whole answer, in the order of the host's own steps.
func Parse(answer string, options Options) Verdict {
	v := Verdict{Directives: []Directive{}, Warnings: []string{}}
	tags := compileTags(options.Tags)
	rest, silenced := v.silence(v.takeTags(v.takeMedia(answer), tags), options)
	if silenced != "" && len(v.Media) == 0 {
		v.Reason = silenced
		return v
	}
	if strings.Contains(rest, "[[") && indentedLine().MatchString(rest) {
		v.warn(`when the host threads an answer that holds "[[", its lines also lose their indentation`)
	}
	if options.Channel == "" || strings.EqualFold(options.Channel, "line") {
		rest = v.takeDirectives(v.tidy(rest))
	} else {
		rest = v.dropDirectives(v.tidy(rest), options.Channel)
	}
	for found := range bracketed(rest) {
		if fault := found.shapeFault(tags); fault != "" {
			v.warn("%s, so it stays visible", fault)
		} else if _, ok := grammarOf(found.name); ok && found.hasColon && !v.warnedOfStaying(found.name) {
			v.warn("%s: a second directive of the same name stays visible", found.name)
		}
	}
	switch {
	case v.Reason != "":
	case v.sendsSomething(rest):
		v.Deliver, v.Text = true, rest
	default:
		v.Reason = "there is nothing to send"
		if len(v.Directives) > 0 {
			v.warn("quick_replies: they need a message to go with, so alone they are not sent")
		}
	}
	return v
}

func (v *Verdict) warnedOfStaying(directive string) bool {
	return slices.ContainsFunc(v.Warnings, func(warning string) bool {
		return strings.HasPrefix(warning, strings.ToLower(directive)+":") && strings.HasSuffix(warning, "this one stays visible")
	})
}

func (v *Verdict) warn(format string, args ...any) {
	const most = 100
	if warning := fmt.Sprintf(format, args...); len(v.Warnings) < most && !slices.Contains(v.Warnings, warning) {
		v.Warnings = append(v.Warnings, warning)
	}
}

// String describes the verdict for a reader, a fact a line. It holds the
// answer's own text, so pass it through text.Visible on the way to a terminal.
func (v Verdict) String() string {
	lines := []string{"Suppressed: " + v.Reason}
	if v.Deliver {
		lines[0] = "Delivered"
	}
	if v.ReplyTo != nil && *v.ReplyTo == current {
		lines = append(lines, "Reply to: the current message")
	} else if v.ReplyTo != nil {
		lines = append(lines, "Reply to: message "+*v.ReplyTo)
	}
	for _, source := range v.Media {
		lines = append(lines, "Attachment: "+source)
	}
	if v.AudioAsVoice {
		lines = append(lines, "Audio: sent as a voice note")
	}
	if v.Text != "" {
		lines = append(lines, "The user sees:", "  "+strings.ReplaceAll(v.Text, "\n", "\n  "))
	}
	for _, directive := range v.Directives {
		lines = append(lines, directive.describe()...)
	}
	for _, warning := range v.Warnings {
		lines = append(lines, "Warning: "+warning)
	}
	return strings.Join(lines, "\n")
}
