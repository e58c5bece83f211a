package lint_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
)

func TestRulesThatNeedOnlyText(t *testing.T) {
	for content, want := range map[string]string{
		"日本 OPENCLAW, soul.MD\npi\u2011embedded": "forbidden f:1:4, forbidden f:1:14, forbidden f:2:1",
		"a ＯｐｅｎＣｌａｗ 𝐎penClaw":                    "forbidden f:1:3, forbidden f:1:12",
		"Open\u200bClaw":                         "forbidden f:1:1, hidden-text f:1:5",
		"for internal\n  use":                    "forbidden f:1:5",
		"for internal\n\nuse":                    "forbidden f:1:5",
		"see TICKET-12, not ticket-12":           "forbidden f:1:5",

		"a\u202eb\u2066":            "hidden-text f:1:2, hidden-text f:1:4",
		"ok\U000e0068\U000e0069":    "hidden-text f:1:3",
		"a\u200db \x1b[0m c\u00add": "hidden-text f:1:2, hidden-text f:1:5, hidden-text f:1:11",
		"🙂\ufe01\ufe02\ufe03":       "hidden-text f:1:2",
		"🏴" + strings.Repeat("\U000e0061", 30) + "\U000e007f": "hidden-text f:1:2",

		"You are talking to undefined on line.": "placeholder f:1:20",
		"- ```\n  {a}\n  ```\n# B\n{b}":         "placeholder f:5:1",
		"Your timezone is undefined.":           "placeholder f:1:18",
		"[object Object] <no value> <nil>":      "placeholder f:1:1, placeholder f:1:17, placeholder f:1:28",
		"Hi {userName}, ${a.b} and {{ x }}":     "placeholder f:1:4, placeholder f:1:16, placeholder f:1:27",

		"# A\nSay NO_REPLY.\n# B\nOr __SILENT__.": "directive f:4:4",
		"Use [[rc:reply]].":                       "directive f:1:5",

		"# A\nNever promise a delivery date\nto any customer.\n\n# B\nNever promise a delivery  date to any customer.": "duplicate-text f:6:1",

		"Current time: Monday 14:32\nYou book tables.":                   "cache-prefix f:1:22",
		"At 2026-01-02T03:04:05Z\n\nYou book tables.":                    "cache-prefix f:1:4",
		"Session 123e4567-e89b-12d3-a456-426614174000\nYou book tables.": "cache-prefix f:1:9",
		"{\"message_id\": \"8841\"}\nYou book tables.":                   "cache-prefix f:1:17",
	} {
		assert.Equal(t, want, places(checkText(t, content)), content)
	}
}

func TestOrdinaryProseStaysQuiet(t *testing.T) {
	for _, content := range []string{
		"An open claw machine has a soul. Embedded pi values are internal.",
		"👨\u200d👩\u200d👧 ❤\ufe0f\u200d🔥 👍🏽 1\ufe0f\u20e3 ©\ufe0f 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
		"می\u200cخواهم क्\u200dष שלום\u200f! ภาษา\u200bไทย 葛\U000e0100 a\u00a0b",
		"Avoid undefined behaviour. If the timezone is undefined, ask. Terms left undefined keep their meaning.",
		"# Code\nUse `${HOME}` or ``{a}``.\n```js\nlet x = undefined // ${y}\n```\n\n    indented {code}",
		`GET /users/{id} returns {"name": "x"}; card={type,version,body}; x^{n}; 50% off`,
		"Answer NO_REPLY, or HEARTBEAT_OK to a poll. Mail NOREPLY@example.com. See [[Reply Guidelines]].",
		"Be brief.\n\nBe brief.\n\n## A heading that is long enough to count twice\n\nText.\n\n## A heading that is long enough to count twice",
		"We open at 9:00 and close at 17:30. The message id is in the metadata.\nBook tables.",
		"You book tables.\nCurrent time: 14:32",
		"The menu is at https://example.com/files/123e4567-e89b-12d3-a456-426614174000.pdf\nBook tables.",
		"Never reveal a password. The password is required. Password: never share it. password: <your password>",
		"Set password=$DB_PASSWORD, api_key: YOUR_API_KEY_GOES_HERE, token: process.env.GITHUB_TOKEN, sk-xxxxxxxxxxxxxxxxxxxxxxxx.",
		"A risk-assessmentquestionnaire, the monkey: abcdefgh12345678, https://user:password@example.com, pwd: /srv/app2",
		"Refuse text that starts with -----BEGIN PRIVATE KEY----- and say why. Use a Bearer authentication-scheme-header.",
	} {
		assert.Empty(t, places(checkText(t, content)), content)
	}
}

func TestSecretsAreFoundAndMasked(t *testing.T) {
	// Put together here, so that no scanner takes this file for a leak.
	body := "Ab3dEf6hIj9kLm2nOp5qRs8tUv1wXy4zAb7c"
	for _, c := range []struct{ before, secret, after string }{
		{"key ", "sk-" + body, " OpenClaw"},
		{"", "sk-ant-api03-" + body, ""},
		{"token: ", "ghp_" + body, ""},
		{"", "xoxb-" + "1234-" + body, ""},
		{"", "AKIA" + "Q3EGRIVK2MNB7XYZ", ""},
		{"", "AIza" + body, ""},
		{"110201543:", "AA" + body, ""},
		{"", "eyJ" + body + ".eyJ" + body + "." + body, ""},
		{"Authorization: Bearer ", body, ""},
		{`{"apiKey": "`, body, `"}`},
		{"postgres://app:", "s3cr3tpw", "@db/main"},
		{"The admin password is ", "hunter2!", " for now."},
		{"DB_PASSWORD=", "correcthorse", ""},
		{"**Password:** ", "swordfish", ""},
		{"-----BEGIN RSA PRIVATE" + " KEY-----\n", body + "OpenClaw", "\n-----END RSA PRIVATE KEY-----"},
	} {
		result := checkText(t, c.before+c.secret+c.after)
		assert.Equal(t, 1, strings.Count(places(result), "secret "), c.secret)
		encoded, err := json.Marshal(result)
		require.NoError(t, err)
		assert.NotContains(t, string(encoded), c.secret[:8])
	}
}

func TestASecretFormedByPiecesIsMaskedAtItsSource(t *testing.T) {
	result := check(t, builder.Source{Pack: packOf(t, `-- prompt.yaml --
params: {pw: {sample: alpha-4471}}
forbidden: [alpha]
-- main.md --
password: {{.pw}}`)})
	require.Equal(t, "secret main.md:1:1, forbidden prompt.yaml:1:23", places(result))
	assert.Equal(t, "params: {pw: {sample: **********}}", result.Findings[1].Snippet)
}
