package reply_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/host/reply"
)

func ExampleParse() {
	fmt.Println(reply.Parse("[[reply_to_current]] Which size? [[quick_replies: Small, Large]]", reply.Options{}))
	// Output:
	// Delivered
	// Reply to: the current message
	// The user sees:
	//   Which size?
	// Directive: quick_replies
	//   - Small
	//   - Large
}

func assertWarning(t *testing.T, v reply.Verdict, want, answer string) {
	t.Helper()
	if want == "" {
		assert.Empty(t, v.Warnings, answer)
	} else {
		assert.Contains(t, strings.Join(v.Warnings, "\n"), want, answer)
	}
}

func TestWhatTheUserSees(t *testing.T) {
	const suppressed = ""
	for _, c := range []struct {
		answer, text, warning string
		options               reply.Options
	}{
		{answer: " NO_REPLY\n", text: suppressed},
		{answer: "[[reply_to_current]] NO_REPLY", text: suppressed},
		{answer: "Done. NO_REPLY", text: "Done. NO_REPLY", warning: "only as the whole text"},
		{answer: "**NO_REPLY**", text: "**NO_REPLY**", warning: "only as the whole text"},
		{answer: "no_reply", text: "no_reply", warning: "exact case"},
		{answer: "__SILENT__", text: suppressed, options: reply.Options{SilentToken: "__SILENT__"}},
		{answer: "NO_REPLY", text: "NO_REPLY", options: reply.Options{SilentToken: "__SILENT__"}},
		{answer: "<b>HEARTBEAT_OK</b>", text: suppressed},
		{answer: "**HEARTBEAT_OK**", text: "****", warning: "the markup around it is sent"},
		{answer: "All good. HEARTBEAT_OK.", text: suppressed, warning: "dropped", options: reply.Options{Heartbeat: true}},
		{answer: "HEARTBEAT_OK\none\ntwo", text: "one two", warning: "joined"},
		{answer: "[[reply_to_current]]if x:\n    y", text: "if x:\ny", warning: "indentation"},
		{answer: "a[[reply_to_current]]b", text: "a b"},
		{answer: "[[reply_to: ]] hi", text: "hi", warning: "names no message"},
		{answer: "Here.\nMEDIA:https://a.example/x.png", text: "Here."},
		{answer: "<final>Hi</final>", text: "Hi", warning: "removed"},
		{answer: "Hi\n\nHi", text: "Hi", warning: "repeats"},
		{answer: "Hi [[event: Party | ]]", text: "Hi", warning: `writes "TBD"`},
		{answer: "[[quick_replies: A, B]]", text: suppressed, warning: "alone they are not sent"},
		{answer: "[[buttons: T | x | a]] [[confirm: Go? | y | n]]", text: "[[buttons: T | x | a]]", warning: "confirm wins"},
		{answer: "[[device: Fan]] [[appletv_remote: TV]]", text: "[[device: Fan]]", warning: "appletv_remote wins"},
		{answer: "HEARTBEAT_OK Disk is full", text: "Disk is full"},
		{answer: "Disk is full `HEARTBEAT_OK`", text: "Disk is full ``"},
		{answer: "a HEARTBEAT_OK b", text: "a HEARTBEAT_OK b", warning: "stays visible", options: reply.Options{Heartbeat: true}},
		{answer: "HEARTBEAT_OK " + strings.Repeat("x", 300), text: suppressed, warning: "dropped", options: reply.Options{Heartbeat: true}},
		{answer: "HEARTBEAT_OK " + strings.Repeat("x", 301), text: strings.Repeat("x", 301), options: reply.Options{Heartbeat: true}},
		{answer: "a [[audio_as_voice]] b", text: "a b"},
		{answer: "[[reply_to:]] hi", text: "[[reply_to:]] hi", warning: "no tag that the host knows"},
		{answer: "[[rc:reply]] hi", text: "[[rc:reply]] hi", warning: "no tag that the host knows"},
		{answer: "see [[Main Page]]", text: "see [[Main Page]]"},
		{answer: "hi [[ confirm: a | b | c]]", text: "hi [[ confirm: a | b | c]]", warning: "no blank around the name"},
		{answer: "hi [[confirm: a | b]]", text: "hi", warning: "nothing is sent in its place"},
		{answer: "hi [[location: a | b | north | 2]]", text: "hi", warning: "is no number"},
		{answer: "hi [[location: North Gate | | 10.5 | 20.5]]", text: suppressed, warning: "LINE rejects the whole reply"},
		{answer: "[[event: a | b]] [[EVENT: c | d]]", text: "[[EVENT: c | d]]", warning: "a second directive"},
		{answer: "Pick [[event: a | b]]", text: "Pick", warning: "only on LINE", options: reply.Options{Channel: "slack"}},
		{answer: "[[confirm: a]]", text: suppressed, warning: "nothing is sent"},
	} {
		v := reply.Parse(c.answer, c.options)
		assert.Equal(t, c.text, v.Text, c.answer)
		assert.Equal(t, c.text != suppressed, v.Deliver, c.answer)
		assertWarning(t, v, c.warning, c.answer)
	}
}

func TestReplyTarget(t *testing.T) {
	for answer, want := range map[string]string{
		"[[ Reply_To_Current ]] hi":                            "current",
		"hi [[reply_to : 007 ]]":                               "007",
		"[[reply_to:1]] [[reply_to:2]] [[reply_to_current]] x": "2",
	} {
		assert.Equal(t, &want, reply.Parse(answer, reply.Options{}).ReplyTo, answer)
	}
	assert.Nil(t, reply.Parse("hi", reply.Options{}).ReplyTo)

	newer := reply.Options{Tags: []string{"[[rc:reply]]", "[[rc:reply:<id>]]"}}
	assert.Equal(t, new("9"), reply.Parse("[[rc:reply:9]] hi", newer).ReplyTo)
	assert.Nil(t, reply.Parse("[[reply_to_current]] hi", newer).ReplyTo)
}

func TestDirectivesAfterTheHostsCuts(t *testing.T) {
	for _, c := range []struct{ answer, want, warning string }{
		{"[[quick_replies: a|b, , " + strings.Repeat("🙂", 11) + "]]", "quick_replies; - a|b; - " + strings.Repeat("🙂", 10), "cut to 20"},
		{"[[quick_replies: 1,2,3,4,5,6,7,8,9,10,11,12,13,14]]", "quick_replies; - 1; - 2; - 3; - 4; - 5; - 6; - 7; - 8; - 9; - 10; - 11; - 12; - 13", "first 13 of 14"},
		{"[[Location: Pier |\n1 Quay | -1.5 | 2]]", "location; title: Pier; address: 1 Quay; latitude: -1.5; longitude: 2", ""},
		{"[[confirm: Go? | Yes:a:b | No]]", "confirm; question: Go?; - Yes → a; - No", "second colon"},
		{"[[buttons: T | x | Open:https://a.example, Set:k=v, Say:hi]]", "buttons; title: T; text: x; - Open → https://a.example (uri); - Set → k=v (postback); - Say → hi (message)", ""},
		{"[[buttons: T | x | https://a.example,]]", "buttons; title: T; text: x; - https://a.example → https://a.example (uri); -  (message)", "stray comma"},
		{"[[location: | a | 35.6586° N | 2]]", "location; title: Location; address: a; latitude: 35.6586; longitude: 2", "is read as 35.6586"},
		{"[[media_player: S | | | http://a.example/x.png | stopped]]", "media_player; title: S; status: paused", "https"},
		{"[[agenda: Day | Standup:9:30, Lunch]]", "agenda; title: Day; - Standup:9 → 30; - Lunch", "last colon"},
		{"[[agenda: Day | Standup:9.30]]", "agenda; title: Day; - Standup → 9.30", ""},
		{"[[device: Fan | fan | on | Off:power=0]]", "device; name: Fan; type: fan; status: on; - Off → power=0", ""},
		{"[[appletv_remote: TV | on | extra]]", "appletv_remote; name: TV; status: on", "the rest is lost"},
	} {
		v := reply.Parse(c.answer+" Hi", reply.Options{})
		v.Text = ""
		assertWarning(t, v, c.warning, c.answer)
		v.Warnings = nil
		assert.Equal(t, "Delivered\nDirective: "+c.want, strings.ReplaceAll(v.String(), "\n  ", "; "))
	}
}

func TestCheckExamples(t *testing.T) {
	for example, want := range map[string]string{
		"[[quick_reply: a, b]]":        `did you mean "quick_replies"?`,
		"[[carousel: a | b]]":          `unknown directive "carousel"`,
		"[[location: a | 1 | 2]]":      "it has 3 fields, but takes: title | address | latitude | longitude",
		"[[confirm: a | b | c | d]]":   "it has 4 fields",
		"[[buttons : a | b | c]]":      "no blank around the name",
		"[[event: a [1] | b]]":         `does not end at its first "]"`,
		"[[confirm a | b | c]]":        "the shape is",
		"[[reply-to-current]]":         "no tag that the host knows",
		"[[rc:reply:<id>]]":            "no tag that the host knows",
		"[[reply_to:<id>]]":            "",
		"[[buttons: ...]] [[name: x]]": "",
		"[[location: title | address | lat | lon]] [[location: a | b | 1 | 2]]": "",
		"[[Agenda]] [[File:a.png|thumb]] if [[ -f x ]]; m[[i]]":                 "",
	} {
		faults := reply.CheckExamples("see "+example, reply.Options{})
		if want == "" {
			assert.Empty(t, faults, example)
			continue
		}
		require.Len(t, faults, 1, example)
		assert.Equal(t, 4, faults[0].Start)
		assert.Contains(t, faults[0].Message, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"[[reply_to:1]] hi", "[[agenda: a | b:1:2]] HEARTBEAT_OK", "[[buttons: a|b|c:d]] [[confirm:||]]", "[[[[x"} {
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, answer string, heartbeat bool) {
		v := reply.Parse(answer, reply.Options{Heartbeat: heartbeat})
		require.Equal(t, v.Deliver, v.Reason == "")
		require.LessOrEqual(t, len(v.Text), len(answer))
		for _, fault := range reply.CheckExamples(answer, reply.Options{}) {
			require.True(t, strings.HasPrefix(answer[fault.Start:fault.End], "[["))
		}
	})
}
