package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

func rulesIn(t *testing.T, name, content string) string {
	t.Helper()
	pack := packOf(t, "-- prompt.yaml --\nsections: []")
	return rulesOf(check(t, builder.Source{Pack: pack, File: &text.File{Name: name, Text: content}}))
}

func TestAWrittenFileMayHaveWhatOutputMayNot(t *testing.T) {
	const step = "Check the pressure of both tyres before the ride."
	for content, rule := range map[string]string{
		"Welcome {rider} to {shop}.":                         "placeholder",
		"Welcome {{ rider }}.":                               "placeholder",
		`Say "Welcome {rider}."`:                             "placeholder",
		"Welcome None.":                                      "placeholder",
		"# Bike hire\n\n# Prices\nAsk at the desk.":          "markup",
		"<a>\n<button\n  onClick={go}>\nGo\n</button>\n</a>": "markup",
		"The shop opened 2019-04-01 09:00.\nYou rent bikes.": "cache-prefix",
		"Examples:\n\n" + step + "\n\nOr:\n\n" + step:        "duplicate-text",
	} {
		assert.Contains(t, rulesIn(t, "<stdin>", content), rule, content)
		assert.Empty(t, rulesIn(t, "system.md", content), content)
	}
	for content, rule := range map[string]string{
		"Welcome {rider}.":                                "placeholder",
		"Welcome [object Object].":                        "placeholder",
		"<rules>\nRide on the left.":                      "markup",
		"Current time: 2019-04-01 09:00\nYou rent bikes.": "cache-prefix",
		step + "\n\nSmile.\n\n" + step:                    "duplicate-text",
	} {
		assert.Equal(t, rule, rulesIn(t, "system.md", content), content)
	}
}

func TestATemplateIsKnownByItsNameOrItsStatements(t *testing.T) {
	const branches = "{% if a %}\n<rules>\n{% else %}\n<rules>\n{% endif %}\nHi {{ rider }}.\n</rules>"
	assert.Empty(t, rulesIn(t, "system", branches))
	assert.Empty(t, rulesIn(t, "system.jinja2", "Zone: undefined"))
	assert.Contains(t, rulesIn(t, "<stdin>", branches), "placeholder")
	assert.Equal(t, "placeholder", rulesIn(t, "system", "Write `{% if a %}`.\nHi {{ rider }}."))
}

func TestSlipsOfAProgram(t *testing.T) {
	const id = "7c1e9a52-04bd-4f63-a8d7-" + "5e20b96c31fa"
	for content, want := range map[string]string{
		"You rent bikes.\nNone\nBe kind.": "placeholder",
		"The rider's name is None.":       "placeholder",
		"User name: None":                 "placeholder",
		"Damage: None\nOpen bills:\nNone\nNone of them. It defaults to None. Reply with None. It returns None.": "",

		"Be kind.# Prices\nAsk.":                   "markup",
		"Be kind## Prices\nAsk.":                   "markup",
		"We use C# Daily. See no.# 4, or `a.# B`.": "",
		"<Answer:>\nBe kind.":                      "",
		"~~~RULES~~~\nBe kind.":                    "",

		`Bikes: [{"kind": "\u81ea\u8ee2\u8eca"}]`:         "garbled",
		`Match [\u4e00-\u9fff], or {"a": "\u003c\u003e"}`: "",
		"璇风敤涓鏂囧洖绛旈棶棰":                                     "garbled",
		"请用中文回答，浣熊和鹦鹉都不能带进车厢。請保持禮貌。":                      "",

		"For example:\nBack at 2019-04-01 09:00\nYou rent bikes.": "",
		"You rent bikes.\nrequest_key = \"" + id + "\"":           "",
		"You rent bikes.\napi_key = \"" + id + "\"":               "secret",
		"You rent bikes.\nrequest_token = \"" + id + "\"":         "secret",
	} {
		assert.Equal(t, want, rulesIn(t, "<stdin>", content), content)
	}
}
