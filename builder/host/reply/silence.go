package reply

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	heartbeatToken = "HEARTBEAT_OK"
	// heartbeatSlack is how much text beside the token still counts as "all is well".
	heartbeatSlack = 300
)

// heartbeatEdges matches the token at either end, seen through markup.
var heartbeatEdges = sync.OnceValue(func() *regexp.Regexp {
	const (
		padding = "(?:[\\s*_~`]|<[^<>]*>)*"
		opening = "(?:[*_~`]|<[^/<>][^<>]*>)*"
		closing = "(?:[*_~`]|</[^<>]*>)*"
	)
	return regexp.MustCompile(`^(?:` + padding + heartbeatToken + closing + `)+(?:` + padding + `$)?|` +
		opening + `(?:` + heartbeatToken + padding + `)+$`)
})

// silence returns why the text is not sent, if it is not. It takes a heartbeat
// token off the text.
func (v *Verdict) silence(rest *string, options Options) (reason string) {
	token := cmp.Or(options.SilentToken, "NO_REPLY")
	if *rest == token {
		return "the whole text is " + token
	}
	if strings.Contains(strings.ToUpper(*rest), strings.ToUpper(token)) {
		v.warn("%s silences only as the whole text, in this exact case; here it is delivered as text", token)
	}
	if !strings.Contains(*rest, heartbeatToken) {
		return ""
	}
	left := strings.TrimSpace(heartbeatEdges().ReplaceAllString(*rest, ""))
	switch size := text.UTF16(left); {
	case left == "":
		return "nothing is left once " + heartbeatToken + " is removed"
	case left != *rest && options.Heartbeat && size <= heartbeatSlack:
		v.warn("the text beside %s is dropped with it: %q", heartbeatToken, left)
		return fmt.Sprintf("a heartbeat answer with %s and at most %d other chars", heartbeatToken, heartbeatSlack)
	case strings.Contains(left, heartbeatToken):
		v.warn("%s is removed only from the start or the end; here it stays visible", heartbeatToken)
	}
	*rest = left
	return ""
}
