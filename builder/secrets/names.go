package secrets

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// shortest is the least length of a secret that is known by its name alone.
const shortest = 8

var (
	wordBreak = text.LazyRegexp(`(\p{Ll}|\d)(\p{Lu})|[-. ]`)
	// These match a name in lower case, with "_" between its words.
	passwordName = text.LazyRegexp(`(?:password|passwd|passphrase|secret|(?:api|access|secret|private|signing|encryption|master|license)_?key|_pwd)s?(?:_?\d+)?$`)
	tokenName    = text.LazyRegexp(`(?:tokens?|credentials?|authorization|secret_key_base|(?:^|_)(?:pass|pat|auth|creds|cookie|jwt|bearer))(?:_?\d+)?$`)
	keyName      = text.LazyRegexp(`(?:^|_)keys?(?:_?\d+)?$`)
	// markerName is that of tokens which a model writes or counts, or of a key that is handed to a browser.
	markerName = text.LazyRegexp(`(?:^|_)(?:silent|reply|heartbeat|stop|eos|bos|pad|max|input|output)_tokens?$|^next_public_`)

	plainWord = text.LazyRegexp(`^(?:\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,15})$`)
	blank     = text.LazyRegexp(`(?i)^(?:your[-_ ].*|<.*>|\$\{.*\}|(?:sk-)?[x*.]+)$`)
	place     = text.LazyRegexp(`^(?:~?/|\.\.?[/\\]|[A-Za-z]:[/\\]|\w+://)[\w ./\\:~-]*$|^[\w./\\-]+\.(?:json|pem|key|p12|txt|ya?ml)$`)
)

func snakeCase(name string) string {
	return strings.ToLower(wordBreak().ReplaceAllString(name, "${1}_${2}"))
}

// namesSecret reports whether a name ends in KEY, TOKEN, SECRET, PASSWORD or the like.
func namesSecret(name string) bool {
	name = snakeCase(name)
	isSecret := passwordName().MatchString(name) || tokenName().MatchString(name) || keyName().MatchString(name)
	return isSecret && !publicLabel().MatchString(name) && !markerName().MatchString(name)
}

// IsName reports whether a name marks whatever it holds as secret. It is for promptscope's own packages.
func IsName(name string) bool { return namesSecret(name) }

// couldBeSecret is false for what is short, one plain word, a blank to fill in, or the place where a secret is kept.
func couldBeSecret(value string) bool {
	return text.Chars(value) >= shortest && !plainWord().MatchString(value) && !blank().MatchString(value) && !isPlace(value)
}

// isPlace knows that a key in base64 may start with a slash.
func isPlace(value string) bool { return place().MatchString(value) && !looksRandom("", value, "") }

// Named reports whether a field's name shows its value to be a secret. It is for promptscope's own packages.
func Named(name, value string) bool {
	if value == "" || !namesSecret(name) {
		return false
	}
	switch name = snakeCase(name); {
	case passwordName().MatchString(name):
		return !blank().MatchString(value) && !isPlace(value)
	case tokenName().MatchString(name):
		return couldBeSecret(value)
	}
	return looksRandom("", value, "") // most keys in data only look something up
}
