package reply

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	heartbeatToken = "HEARTBEAT_OK"
	// heartbeatSlack is how much text beside the token still counts as "all is well".
	heartbeatSlack = 300
	// punctuationSlack is how many chars, none of them of a word, may follow the token at the end.
	punctuationSlack = 4
	emphasis         = "*_~`"
)

var (
	htmlMarkup = text.LazyRegexp(`(?i)<[^>]*>|&nbsp;`)
	wordChar   = text.LazyRegexp(`\w`)
)

// silence takes the tokens that send nothing off the text. If none of it is left, it says why.
func (v *Verdict) silence(rest string, options Options) (left, reason string) {
	token := cmp.Or(options.SilentToken, "NO_REPLY")
	if options.Heartbeat {
		if left, found := withoutHeartbeat(rest); found && text.UTF16(left) <= heartbeatSlack {
			if wordChar().MatchString(left) || text.UTF16(left) > 2*punctuationSlack {
				v.warn("the text beside %s is dropped with it: %q", heartbeatToken, left)
			}
			return "", fmt.Sprintf("a heartbeat answer with %s and at most %d other chars", heartbeatToken, heartbeatSlack)
		}
	}
	if trim(rest) == token {
		return "", "the whole text is " + token
	}
	if strings.Contains(strings.ToUpper(rest), strings.ToUpper(token)) {
		v.warn("%s silences only as the whole text, in this exact case; here it is delivered as text", token)
	}
	left, found := withoutHeartbeat(rest)
	switch {
	case found && left == "":
		return "", "nothing is left once " + heartbeatToken + " is removed"
	case strings.Contains(left, heartbeatToken):
		v.warn("%s is removed only from the start or the end; here it stays visible", heartbeatToken)
	case found && strings.Trim(left, emphasis) == "":
		v.warn("%s is removed, but the markup around it is sent", heartbeatToken)
	}
	if found && strings.Contains(trim(strings.ReplaceAll(rest, heartbeatToken, "")), "\n") {
		v.warn("where %s is removed, the lines are joined into one", heartbeatToken)
	}
	return left, ""
}

// withoutHeartbeat looks through markup only if the text as written leaves it no choice.
func withoutHeartbeat(s string) (left string, found bool) {
	if !strings.Contains(s, heartbeatToken) {
		return s, false
	}
	left, found = peelHeartbeat(s)
	if found && left != "" {
		return left, true
	}
	left, found = peelHeartbeat(strings.Trim(htmlMarkup().ReplaceAllString(trim(s), " "), emphasis))
	if found {
		return left, true
	}
	return trim(s), false
}

// peelHeartbeat removes the token from both ends, as often as it stands there.
func peelHeartbeat(s string) (left string, found bool) {
	s = trim(s)
	for strings.HasPrefix(s, heartbeatToken) {
		s, found = trim(s[len(heartbeatToken):]), true
	}
	// The punctuation is kept apart, so that a long run of tokens copies nothing.
	punctuation := ""
	for at := strings.LastIndex(s, heartbeatToken); at >= 0; at = strings.LastIndex(s, heartbeatToken) {
		after := s[at+len(heartbeatToken):] + punctuation
		if text.UTF16(after) > punctuationSlack || wordChar().MatchString(after) {
			break
		}
		s, punctuation, found = trim(s[:at]), trim(after), true
	}
	return oneLine(s + punctuation), found
}
