package request

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func sentBody(system string) string {
	return `{"model": "m", "system": "Say \"hi\".\n` + system + `", "tools": [{"name": "find", "input_schema": {}}],
		"messages": [{"role": "user", "content": "private"}]}`
}

func systemsIn(t *testing.T, name, log string) (systems []string) {
	t.Helper()
	all, err := ParseAll(&text.File{Name: name, Text: log})
	require.NoError(t, err, log)
	for _, r := range all {
		systems = append(systems, strings.TrimPrefix(r.System.Text, "Say \"hi\".\n"))
	}
	return systems
}

func TestALogsBodyIsPlacedWhereItIsWritten(t *testing.T) {
	body := sentBody("Théé shop.")
	for _, log := range []string{
		`[{"system": "gateway", "call": {"body": ` + body + `}}]`,
		`{"system": "gateway", "span": {"attributes": ` + body + `}}`,
		`{"log": {"entries": [{"request": {"postData": {"text": ` + strconv.Quote(body) + `}}}]}}`,
		`{"request_body": ` + strconv.Quote(strings.ReplaceAll(body, "\n", "\r\n")) + `}`,
		`{"payload": ` + strconv.Quote(`{"body": `+strconv.Quote(body)+`}`) + `}`,
	} {
		all, err := ParseAll(&text.File{Name: "log.json", Text: log})
		require.NoError(t, err, log)
		require.Len(t, all, 1, log)
		system := all[0].System
		assert.Equal(t, "Say \"hi\".\nThéé shop.", system.Text)
		at := system.SpanAt(strings.Index(system.Text, "shop")).From
		assert.Equal(t, strings.Index(log, "shop"), at.Offset, log)
		assert.True(t, at.File.Private)
		ahead, _, _ := strings.Cut(log, "find")
		assert.Equal(t, strings.LastIndex(ahead, "{"), all[0].Tools[0].At.Offset, log)
	}
}

func TestOnlyWhatALogHasSentIsRead(t *testing.T) {
	line := func(format, system string) string {
		return strings.ReplaceAll(fmt.Sprintf(format, sentBody(system)), "\n", "") + "\n"
	}
	log := `{"event": "start"}` + "\n" +
		line(`{"request": %s}`, "One.") +
		line(`{"request": {"body": %q}}`, "One.") +
		line(`{"response": {"body": %s}}`, "Echoed.") +
		line(`{"request": {"headers": {"x-copy": %q}}}`, "A header.") +
		line(`{"request": {"model": "m", "input": %q}}`, "Pasted.") +
		line(`{"request": {"messages": [{"role": "user", "content": %q}]}}`, "Pasted.") +
		`{"body": "` + base64.StdEncoding.EncodeToString([]byte(sentBody("Two."))) + `"}`
	assert.Equal(t, []string{"One.", "Two."}, systemsIn(t, "log.jsonl", log))
}

func TestAPromptInJSONIsNoLog(t *testing.T) {
	for _, prompt := range []string{
		`{"agent": {"model": "m", "instructions": "Be brief."}}`,
		`{"shots": [{"messages": [{"role": "system", "content": "Be brief."}]}]}`,
	} {
		assert.Empty(t, systemsIn(t, "prompt.json", prompt), prompt)
	}
}

func TestALogThatCannotBeCheckedIsAnError(t *testing.T) {
	for log, want := range map[string]string{
		`{"body": "{\"model\": \"m\", \"system\": \"You s"}`:      "is not valid JSON",
		`{"log": {"entries": []}}`:                                "no request in this log",
		`{"body": "{\"messages\": [{\"role\": \"user\", \"cont"}`: "log.har:1:10: this request's body is not valid JSON",
		`{"body": "{\"a\": 1, \"a\": 2}"}`:                        "log.har:1:22:",
	} {
		_, err := ParseAll(&text.File{Name: "log.har", Text: log})
		assert.ErrorContains(t, err, want)
	}
}

func TestHalfAPairCountsOnlyInTheBody(t *testing.T) {
	for log, want := range map[string]bool{
		`{"request": ` + sentBody(`\ud83d`) + `}`:                  true,
		`{"request": ` + strconv.Quote(sentBody(`\ud83d`)) + `}`:   true,
		`{"request": ` + sentBody("a") + `, "response": "\ud83d"}`: false,
	} {
		all, err := ParseAll(&text.File{Name: "log.json", Text: log})
		require.NoError(t, err)
		assert.Equal(t, want, all[0].HalfPair.File != nil, log)
	}
}
