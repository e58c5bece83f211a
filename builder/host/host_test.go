package host_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

func TestGuidanceThatNamesNoChannelIsForTheCurrentOne(t *testing.T) {
	for guidance, want := range map[string]string{"{level: minimal}": "irc", "{channel: line}": "line", "null": ""} {
		params, err := value.Parse(&text.File{Text: "{channelName: irc, reactionGuidance: " + guidance + "}"})
		require.NoError(t, err)
		assert.Equal(t, want, host.Complete(params).Get("reactionGuidance").Get("channel").Text)
	}
}

func TestParamsWinOverThePacksReplySettings(t *testing.T) {
	params := map[string][]string{"channelName": {"irc"}}
	lookup := func(name string) []string { return params[name] }
	assert.Equal(t, reply.Options{Channel: "irc", SilentToken: "HUSH"}, host.ReplyOptions(reply.Options{SilentToken: "HUSH"}, lookup))
	params["silentToken"] = []string{" QUIET "}
	assert.Equal(t, "QUIET", host.ReplyOptions(reply.Options{SilentToken: "HUSH"}, lookup).SilentToken)
}
