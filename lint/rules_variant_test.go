package lint_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
)

func TestMarkupGarbledAndTemplatesInAFile(t *testing.T) {
	for content, want := range map[string]string{
		"<rules>\nBe brief.":                         "markup f:1:1",
		"<a>\nOne.\n<b>\nTwo.\n</a>":                 "markup f:3:1",
		"<user_action>Review it.</user_tool>":        "markup f:1:24",
		"<a x=\"1\">\n# H\nText.\n</b>\n# I\nMore.":  "markup f:4:1",
		"Text.\n</rules>":                            "markup f:2:1",
		"# A\nRun:\n```sh\nls\n\n# B\nText.":         "markup f:3:1",
		"# A\nText.\n## Tools\n\n## Safety\nBe safe": "markup f:3:1",
		"## Tools\n## Safety\nBe safe.":              "markup f:1:1",
		"# Tools\n\n# Safety\nBe safe.":              "markup f:1:1",

		"Use <id> or </b>.\n<id> is a number.\n<br>\n<rules>\nThe <rules> block ends at </rules> below.\n</rules>": "",
		"# A\n## B\nText.\n# comment one\n# comment two\n\n# C\nText.\n# Input":                                    "",
		"## Date: 3 March\n\n## AGENTS.md\n\n# Home\n<a><b>\nx\n</b></a>\n```\n<c>\n```":                           "",

		"<call>\n<parameter=path>\na.txt\n</parameter>\n</call>": "",

		"You work for O&#39;Neil &amp; Sons.":    "garbled f:1:15",
		"&quot;Hi&quot;\nSay &#x27;no&#x27;":     "garbled f:1:1, garbled f:2:5",
		"The cafÃ© opens.\nItâ€™s late. \nðŸ˜€":  "garbled f:1:8, garbled f:2:3, garbled f:3:1",
		"æ—¥æœ¬èªž\nÐŸÑ€Ð¸\nРџСЂРёРІРµС‚\n縺薙ｓ縺ｫ": "garbled f:1:1, garbled f:2:1, garbled f:3:1, garbled f:4:1",
		`Be brief.\nBe kind.`:                    "garbled f:1:10",
		`Meet at the caf\u00e9`:                  "garbled f:1:16",

		"NÃO, “IRMÃ”, âge, « café\u00a0», „groß“, ÚŠ, Ångström, HYVÄ”, Việt, РІК, Ðà, R&D; AT&T; a&notes;":             "",
		"`&amp;` and\n```\na.\\nB &lt;\n```\nEscape & as &amp;. Open C:\\new\\notes. Split on \\n.\nx = \"Hi.\\nBye\"": "",
		"<available_skills>\n<description>It&apos;s\n&lt;b&gt;</description>\n</available_skills>":                     "",

		"{{user.*}} {% endif %} {# note #}":                                                                     "placeholder f:1:1, placeholder f:1:12, placeholder f:1:24",
		"{{{b}}}{{/if}}{{ d | upper }}":                                                                         "placeholder f:1:1, placeholder f:1:8, placeholder f:1:15",
		"Hello undefined, welcome.\nPlan: undefined":                                                            "placeholder f:1:7, placeholder f:2:7",
		`{"a": {"b": 1}} x^{{n}} {{"a": 1}} 5% {of} {all the rest}`:                                             "",
		"DIR=/tmp\necho ${1} ${2:-x} ${name%.md} ${DIR}":                                                        "",
		"Flag undefined jargon. Leave the rest undefined. It returns undefined. The scope is poorly undefined.": "",

		"Common examples that meet this criteria:\n\n- a\n\nCommon examples that meet this criteria:\n\n- b":       "",
		"Authorization: Bearer eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0.dozjgNryP4J3jVmNHl0w5N_XgL0n3I9Pl": "",

		"[[agenda: Today | Event1:9:00 AM]]":                                                  "directive f:1:1",
		"[[quick_replies: A label that is far too long, B]]":                                  "directive f:1:1",
		"[[agenda: Today | Event1:9.00]] [[location: Name | Address | latitude | longitude]]": "",
	} {
		assert.Equal(t, want, places(checkText(t, content)), content)
	}
}

func TestMarkupFollowsEachVariantAcrossSections(t *testing.T) {
	const files = "\n-- open.md --\n<rules>\n-- body.md --\nText.\n-- close.md --\n</rules>\n-- head.md --\n## Tools\n-- fence.md --\n```\n"
	for sections, want := range map[string]string{
		"{id: a, file: open.md}, {id: b, file: body.md}, {id: c, file: close.md}":                             "",
		"{id: a, file: open.md, when: {t: y}}, {id: b, file: body.md}, {id: c, file: close.md, when: {t: y}}": "",
		"{id: a, file: open.md}, {id: b, file: close.md, when: {t: x}}":                                       "markup open.md:1:1",
		"{id: a, file: head.md}, {id: b, file: body.md, when: {t: x}}, {id: c, file: head.md}":                "markup head.md:1:1",
		"{id: a, file: fence.md}, {id: b, file: open.md}, {id: c, file: fence.md}":                            "",
		"{id: a, file: fence.md}, {id: b, file: fence.md, when: {t: x}}":                                      "markup fence.md:1:1",
	} {
		result := check(t, builder.Source{Pack: packOf(t, "-- prompt.yaml --\nrules: {unused: \"off\"}\ntoggles: {t: {x: {}, y: {}}}\nsections: ["+sections+"]"+files)})
		assert.Equal(t, want, places(result), sections)
		for _, f := range result.Findings {
			assert.Equal(t, "y", f.Variant["t"], sections)
		}
	}
}

type answers func(params string) string

func (a answers) Run(_ context.Context, params []byte) (*text.File, error) {
	return text.Decode("<exec>", []byte(a(string(params))))
}

func TestMissingTool(t *testing.T) {
	const pack = "-- prompt.yaml --\nrules: {unused: \"off\"}\nparams: {tools: {type: list, format: tools}}\n" +
		"toggles: {t: {all: {tools: [read, patch_file, ls]}, few: {tools: [ls]}}}\n-- main.md --\n"
	for content, want := range map[string]string{
		"Use patch_file.":                     "missing-tool main.md:1:5",
		"Use `read`, \"read\", the read tool": "missing-tool main.md:1:6, missing-tool main.md:1:14, missing-tool main.md:1:25",
		"Please read it, and read tool output with `ls`, dispatch_file, patch_files or `other_tool`.": "",
	} {
		assert.Equal(t, want, places(check(t, builder.Source{Pack: packOf(t, pack+content)})), content)
	}
	pinned := builder.Source{Pack: packOf(t, pack+"Use patch_file."), Set: builder.Variant{"t": "few"}}
	assert.Len(t, check(t, pinned).Findings, 1)

	result := check(t, builder.Source{Pack: packOf(t, strings.Replace(pack, ", format: tools", "", 1)), Program: answers(func(params string) string {
		tools := `{"name": "ls", "description": "Then call patch_file.", "input_schema": {}}`
		if strings.Contains(params, "patch_file") {
			tools += `, {"name": "patch_file", "input_schema": {}}`
		}
		return `{"system": "Hi.", "tools": [` + tools + `]}`
	})})
	require.Equal(t, "missing-tool <exec tool:ls>:1:11", places(result))
	assert.Equal(t, "few", result.Findings[0].Variant["t"])
}

func TestABanWithAWhenHoldsOnlyThere(t *testing.T) {
	const pack = "-- prompt.yaml --\nrules: {unused: \"off\"}\ntoggles: {channel: {line: {}, irc: {}, slack: {}}}\n" +
		"forbidden: [{text: a card, when: {channel: {not: [line, irc]}}}]\n"
	for rest, want := range map[string]string{
		"sections: [{id: a, file: a.md, when: {channel: line}}]\n-- a.md --\nSend a card":                                  "",
		"sections: [{id: a, file: a.md}]\n-- a.md --\nSend a card":                                                         "forbidden a.md:1:6",
		"sections: [{id: a, file: a.md}, {id: b, file: b.md}]\n-- a.md --\nSend a\n-- b.md --\ncard":                       "forbidden a.md:1:6",
		"sections: [{id: a, file: a.md}, {id: b, file: b.md, when: {channel: irc}}]\n-- a.md --\nSend a\n-- b.md --\ncard": "",
	} {
		result := check(t, builder.Source{Pack: packOf(t, pack+rest)})
		assert.Equal(t, want, places(result), rest)
		for _, f := range result.Findings {
			assert.Equal(t, "slack", f.Variant["channel"])
			assert.Contains(t, f.Message, "(under channel=slack)")
		}
	}
	built := check(t, builder.Source{Pack: packOf(t, pack+"-- main.md --\n"), Program: answers(func(string) string { return "Send a card" })})
	require.Len(t, built.Findings, 1)
	assert.Equal(t, "slack", built.Findings[0].Variant["channel"])
}

// The findings were read and labelled by a model. A new one must be judged and listed here.
func TestFalseAlarmsOnPublishedPrompts(t *testing.T) {
	data, err := os.ReadFile("../../shared/model-vectors.jsonl")
	if err != nil {
		t.Skip("there is no ../shared/model-vectors.jsonl")
	}
	isTrue := map[string]bool{
		"analyze_discord_structure duplicate-text": false, // a form for the answer, which repeats by design
		"ask_uncle_duke duplicate-text":            true,
		"create_rpg_summary duplicate-text":        true,
		"rate_ai_result duplicate-text":            true,
		"extract_insights placeholder":             true,
		"translate placeholder":                    true,
		"extract_all_quotes markup":                false, // headings that mark where an example starts
		"model_as_sherlock_freud markup":           false, // a title at too deep a level
		"summarize_board_meeting markup":           false, // its subsections are at its own level
	}
	prompts, falseAlarms := 0, map[string]bool{}
	for line := range strings.Lines(string(data)) {
		var vector struct{ Name, Text string }
		require.NoError(t, json.Unmarshal([]byte(line), &vector))
		name, isPrompt := strings.CutPrefix(vector.Name, "prompt/")
		if !isPrompt {
			continue
		}
		prompts++
		for _, f := range checkText(t, vector.Text).Findings {
			right, judged := isTrue[name+" "+f.Rule]
			assert.True(t, judged, "%s:%d: %s", name, f.Line, f.Message)
			assert.EqualValues(t, "warning", f.Severity)
			if !right {
				falseAlarms[name] = true
			}
		}
	}
	assert.Equal(t, 96, prompts)
	assert.LessOrEqual(t, len(falseAlarms)*20, prompts)
}

func FuzzTextRules(f *testing.F) {
	f.Add("# A\n<a>\n```go", "```\n## B\n</b>\ncafÃ© &amp; a.\\nB ${x}")
	f.Add("<a>x\n- ~~~\nT\n===", "# A\n# B\n</a> undefined {% if %}")
	f.Fuzz(func(t *testing.T, first, second string) {
		pack, err := builder.LoadFS(fstest.MapFS{
			"prompt.yaml": {Data: []byte("{version: 1, sections: [{id: a, file: a.md}, {id: b, file: b.md}]}")},
			"a.md":        {Data: []byte(first)}, "b.md": {Data: []byte("\n" + second + "\nEnd.")},
		}, ".")
		if err != nil {
			return
		}
		counter, err := tokens.New("o200k_base")
		require.NoError(t, err)
		result, err := lint.Run(t.Context(), lint.Options{Counter: counter}, builder.Source{Pack: pack})
		if err != nil {
			return
		}
		for _, finding := range append(result.Findings, checkText(t, "Start.\n"+pack.Files[1].Text+pack.Files[2].Text).Findings...) {
			require.Positive(t, finding.Line)
			require.LessOrEqual(t, finding.Start, finding.End)
		}
	})
}
