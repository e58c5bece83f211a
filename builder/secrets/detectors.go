package secrets

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A detector tries its pattern only where one of its keywords stands, which keeps
// a large file cheap. A pattern must match or fail within a few bytes, and leave the
// rest to plausible: one that fails late makes "sk-sk-sk-…" quadratic. Its group is
// the secret.
type detector struct {
	kind     string
	keywords []string
	pattern  func() *regexp.Regexp
	// plausible gets what stands between the keyword and the secret, and the
	// rest of the line.
	plausible func(lead, secret, rest string) bool
}

const assignment = `["'*\x60]*[ \t]*(?:[:=：]|is\b:?)[ \t]*\**[ \t]*["'\x60]?`

const (
	privateKey, credential = "a private key", "a credential"

	keyChars = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\\ \t\n"
)

var readsEnvironment = text.LazyRegexp(`(?i)\benv(?:iron)?[.(\[:]|getenv|\.env\b|^env(?:ironment)?$`)

var detectors = []detector{
	{"an API key", []string{"sk-"}, text.LazyRegexp(`^(sk-[\w-]{16,})`), looksLikeAPIKey},
	{"a Stripe key", []string{"sk_", "rk_"}, text.LazyRegexp(`^([sr]k_(?:live|test)_[A-Za-z0-9]{16,})`), nil},
	{"a GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, text.LazyRegexp(`^((?:gh._|github_pat_)\w{30,})`), nil},
	{"an access token", []string{"glpat-", "npm_", "hf_"}, text.LazyRegexp(`^(glpat-[\w-]{20,}|(?:npm|hf)_[A-Za-z0-9]{30,})`), nil},
	{"a Slack token", []string{"xox", "xapp-"}, text.LazyRegexp(`^((?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,})`), nil},
	{"an AWS access key", []string{"akia", "asia"}, text.LazyRegexp(`^(A[KS]IA[A-Z0-9]{16})\b`), nil},
	{"a Google API key", []string{"aiza"}, text.LazyRegexp(`^(AIza[\w-]{30,})`), nil},
	{"a Telegram bot token", []string{":aa"}, text.LazyRegexp(`^:(AA[\w-]{32,})`), nil},
	{"a JSON web token", []string{"eyj"}, text.LazyRegexp(`^(eyJ[\w.-]{24,})`),
		func(_, secret, _ string) bool { return strings.Contains(secret, ".eyJ") && !isStandIn(secret) }},
	{"a webhook URL", []string{"hooks.slack.com/", "discord.com/api/"}, text.LazyRegexp(`^(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([\w/-]{24,})`), nil},
	{privateKey, []string{"-----begin "}, text.LazyRegexp(
		`^-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----[ \t]*((?:\n|\\n|[A-Za-z0-9+/]{32})(?:[^-]|-[^-])*(?:-----END)?)`),
		func(_, _, _ string) bool { return true }},
	{"a password in a URL", []string{"://"}, text.LazyRegexp(`^://[^\s:/@\[]*:([^\s/@]{3,})@`),
		func(lead, secret, _ string) bool {
			return !isStandIn(secret) && !examplePassword().MatchString(secret) && lead != "://"+secret+":"
		}},
	{"a bearer token", []string{"bearer "}, text.LazyRegexp(`^(?i:bearer) +([\w.~+/=-]{20,})`), looksRandom},
	{"a key or token", []string{"key", "token", "secret"}, text.LazyRegexp(`^(?i:key|token|secret)` + assignment + `([\w.~+/=-]{16,})`), looksRandom},
	{"a password", []string{"password", "passwd", "passphrase", "pwd"}, text.LazyRegexp(
		`^(?i:pass(?:word|wd|phrase)|pwd)(?: (?:for|of|to)(?: [\w.-]+){1,3})?` + assignment + `([^\s"'\x60]{4,}[^\s"'\x60.,;)])`), looksLikePassword},
	{credential, []string{"credential", "creds", "auth", "access"}, text.LazyRegexp(`^(?i:credentials?|creds|auth|access)[\w.-]{0,20}` + assignment + `([\w.~+/=-]{16,})`), looksRandom},
}

func (d detector) accepts(lead, secret, rest string) bool {
	if d.plausible == nil {
		return !isStandIn(secret)
	}
	return d.plausible(lead, secret, rest)
}

// findLabelled runs the detectors above.
func findLabelled(s string) []Secret {
	const longest = 32 << 10
	lower := lowerASCII(s)
	var found []Secret
	for _, d := range detectors {
		for _, keyword := range d.keywords {
			for at := indexFrom(lower, keyword, 0); at >= 0; at = indexFrom(lower, keyword, at+1) {
				if !startsWord(s, at) {
					continue
				}
				window := s[at:min(len(s), at+longest)]
				m := d.pattern().FindStringSubmatchIndex(window)
				if m == nil {
					continue
				}
				if d.kind == privateKey && !strings.HasSuffix(window[:m[3]], "-----END") {
					m[3] -= len(strings.TrimLeft(window[m[2]:m[3]], keyChars)) // with no end, it stops where prose starts
				}
				lead, candidate, rest := window[:m[2]], window[m[2]:m[3]], window[m[3]:]
				if !isHarmless(s[max(0, at-24):at]+lead, candidate) && d.accepts(lead, candidate, rest) {
					found = append(found, Secret{Kind: d.kind, Label: at, Start: at + m[2], End: at + m[3], Tentative: d.kind == credential})
				}
				at += m[3] - 1
			}
		}
	}
	return found
}

var (
	// publicLabel names a key that finds something, or that is meant to be seen.
	publicLabel = text.LazyRegexp(`(?i)(?:public|publishable|row|partition|primary|foreign|sort|idempotency|cache|page|continuation|next|sync|object|issue|project)` +
		`[_ -]?(?:key[_ -]?token|key|token)\W*$`)
	// namesRecord is a key that tells one thing from another, if its value is a UUID. Some providers' keys are UUIDs too.
	namesRecord = text.LazyRegexp(`(?i)(?:request|correlation|trace|dedupe?|deduplication|lookup|unique|record|entity|item|resource|` +
		`transaction|operation|event|message|job|task|run|order|document|thread|batch)[_ -]?key\W*$`)
	uuid = text.LazyRegexp(`^(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.?$`)
	// examplePassword is made of the words that manuals use for one.
	examplePassword = text.LazyRegexp(`(?i)^(?:[\W_]*(?:my|the|some|new|old|a|very|super|strong|secure|valid|invalid|wrong|correct|weak|short|test|testing|example|sample|demo|dummy|fake|` +
		`dev|local|default|user|admin|root|db|app|plain|text|hashed|change(?:me|it|this)?|s[e3]cr[e3]t|p[a@]ss|pwd|passwd|password|passphrase|postgres|mysql|redis|here|abc|foo|bar|token|tiger))+[\W_]*(?:\d|12|123|1234|12345|123456|456|789)?\W*$|^[a-z]+[-_]password$`)
	// labelOfField is what an interface says about a password, such as "Forgot password?".
	labelOfField = text.LazyRegexp(`^(?:\p{Lu}\p{Ll}+ \p{Ll}|[^"']*(?i:password))`)
	// expression is a member, a call, a type or a variable of a program.
	expression = text.LazyRegexp(`^(?:[A-Za-z_]+(?:(?:\??\.|->|::)[A-Za-z_]+)+|[A-Za-z_][\w.]*[(\[<].*|[a-z]+(?:[A-Z][a-z]+|_[a-z]+)+|(?i:await|yield|lambda|function|input|this|self|process|os|str|string|text|bool|boolean|number|bytes|null|none|true|secretstr|securestring)\b.*)[\W]*$`)
)

func isHarmless(label, candidate string) bool {
	if uuid().MatchString(candidate) && namesRecord().MatchString(label) {
		return true
	}
	return publicLabel().MatchString(label) || strings.Contains(candidate, "EXAMPLE") && !strings.HasPrefix(candidate, "AKIA")
}

// lowerASCII goes by byte, so that offsets hold.
func lowerASCII(s string) []byte {
	lower := []byte(s)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}

func indexFrom(s []byte, word string, from int) int {
	if i := bytes.Index(s[from:], []byte(word)); i >= 0 {
		return from + i
	}
	return -1
}

// startsWord lets "apiKey" and "API_KEY" through, but not "monkey" or "task-".
func startsWord(s string, at int) bool {
	if at == 0 || !unicode.IsLetter(rune(s[at])) || s[at-1] >= utf8.RuneSelf {
		return true
	}
	before := rune(s[at-1])
	return !unicode.IsLetter(before) || unicode.IsLower(before) && unicode.IsUpper(rune(s[at])) ||
		at >= 3 && strings.EqualFold(s[at-3:at], "api")
}

// isStandIn recognises what people write where a secret would go.
func isStandIn(s string) bool {
	if isSampleToken(s) {
		return true
	}
	s = strings.ToLower(s)
	return strings.ContainsAny(s[:1], "<[{($%") || strings.HasSuffix(s, "]+") || strings.HasSuffix(s, "]*") || strings.HasSuffix(s, "[^") || countsUp().MatchString(s) ||
		slices.ContainsFunc([]string{"xxxx", "****", "...", "…", "your", "redacted"}, func(mark string) bool { return strings.Contains(s, mark) })
}

// countsUp is a key that a manual has made of runs such as abc123xyz789, and no more.
var countsUp = text.LazyRegexp(`^(?:[a-z]{1,6}[-_]){0,3}(?:abc|def|ghi|jkl|xyz|123|456|789|012|[-_]){3,}$`)

// isSampleToken recognises a JSON web token that a manual has made up, by its claims or its signature.
func isSampleToken(s string) bool {
	parts := strings.Split(strings.TrimRight(s, "."), ".")
	if len(parts) < 2 || !strings.HasPrefix(parts[0], "eyJ") || !strings.HasPrefix(parts[1], "eyJ") {
		return false
	}
	claims, _ := base64.RawURLEncoding.DecodeString(parts[1]) // as much as can be read will do
	return len(parts) == 2 || strings.Contains(strings.ToLower(parts[2]), "signature") ||
		slices.ContainsFunc([]string{`"1234567890"`, `"John Doe"`, `"Jane Doe"`, `"iss":"joe"`, `"loggedInAs":"admin"`}, func(mark string) bool { return strings.Contains(string(claims), mark) })
}

func looksLikeAPIKey(_, secret, _ string) bool {
	hasLongRun := slices.ContainsFunc(strings.Split(secret, "-"), func(run string) bool { return len(run) >= 16 })
	return (hasLongRun || strings.HasPrefix(secret, "sk-ant-") || strings.HasPrefix(secret, "sk-proj-")) && !isStandIn(secret)
}

func looksRandom(_, secret, _ string) bool {
	longestRun := 0
	for _, run := range strings.FieldsFunc(secret, func(r rune) bool { return strings.ContainsRune("_./-", r) }) {
		if strings.ContainsFunc(run, unicode.IsDigit) && strings.ContainsFunc(run, unicode.IsLetter) {
			longestRun = max(longestRun, len(run))
		}
	}
	return longestRun >= 12 && !isStandIn(secret)
}

func looksLikePassword(lead, secret, rest string) bool {
	notValues := []string{"required", "optional", "string", "hidden", "secret", "password", "unknown", "never", "false", "undefined"}
	if isStandIn(secret) || strings.ContainsAny(secret[:1], "/~") || strings.Contains(secret, "://") ||
		readsEnvironment().MatchString(secret) || slices.Contains(notValues, strings.ToLower(secret)) {
		return false
	}
	isQuoted := strings.ContainsAny(lead[len(lead)-1:], `"'`)
	if strings.HasPrefix(secret, ":") || examplePassword().MatchString(secret) || !isQuoted && expression().MatchString(secret) {
		return false
	}
	restOfLine, _, _ := strings.Cut(rest, "\n")
	isWords := !strings.ContainsFunc(strings.TrimRight(secret, "!?:*"), func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	if isQuoted && isWords && strings.HasPrefix(rest, " ") && labelOfField().MatchString(secret+restOfLine) {
		return false
	}
	isSetOff := strings.ContainsAny(lead[len(lead)-1:], "\"'`") || strings.Contains(lead, "=") ||
		strings.Contains(lead, ":") && strings.TrimSpace(restOfLine) == ""
	isName := secret == strings.ToUpper(secret) && strings.Contains(secret, "_") // of an environment variable
	isProse := strings.ContainsFunc(secret, func(r rune) bool { return r > unicode.MaxLatin1 })
	return !isName && !isProse && (!isWords || isSetOff)
}
