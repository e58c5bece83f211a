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
	// Channel is where the answer goes. Only "line", or none, reads directives.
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
	ReplyTo      *string     `json:"replyTo"`
	AudioAsVoice bool        `json:"audioAsVoice,omitempty"`
	Text         string      `json:"text"`
	Directives   []Directive `json:"directives"`
	Warnings     []string    `json:"warnings"`
}

// Parse judges a whole answer.
func Parse(answer string, options Options) Verdict {
	v := Verdict{Directives: []Directive{}, Warnings: []string{}}
	tags := compileTags(options.Tags)
	rest := strings.TrimSpace(v.takeTags(answer, tags))
	v.Reason = v.silence(&rest, options)
	if v.Reason != "" {
		return v
	}
	isLINE := options.Channel == "" || strings.EqualFold(options.Channel, "line")
	if isLINE {
		rest = v.takeDirectives(rest)
	}
	for found := range bracketed(rest) {
		if fault := found.shapeFault(tags); fault != "" {
			v.warn("%s, so it stays visible", fault)
		} else if _, ok := grammarOf(found.name); ok && !isLINE {
			v.warn("%s: directives work only on LINE, so it stays visible on %s", found.name, options.Channel)
		} else if ok {
			v.warn("%s: a second directive of the same name stays visible", found.name)
		}
	}
	switch {
	case v.Reason != "":
	case rest == "" && len(v.Directives) == 0:
		v.Reason = "there is nothing to send"
	default:
		v.Deliver, v.Text = true, rest
	}
	return v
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
