package reply_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/host/reply"
)

// The file has generated answers, each with what parseReplyDirectives and then
// normalizeReplyPayload of OpenClaw 2026.2.26 made of it. The text is trimmed, and quick
// replies with no message to carry them count as not delivered.
func TestAgreesWithTheHost(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/reply-vectors.jsonl")
	require.NoError(t, err)
	answers := 0
	for line := range strings.Lines(string(data)) {
		var want struct {
			Answer, Channel, Text string
			Heartbeat, Deliver    bool
			Media                 []string
		}
		require.NoError(t, json.Unmarshal([]byte(line), &want))
		answers++
		got := reply.Parse(want.Answer, reply.Options{Channel: want.Channel, Heartbeat: want.Heartbeat})
		if strings.HasPrefix(got.Reason, "LINE rejects") { // which the host learns only after sending
			assert.True(t, want.Deliver, want.Answer)
			continue
		}
		assert.True(t, got.Deliver == want.Deliver && got.Text == want.Text && slices.Equal(got.Media, want.Media), "%q gave %+v", want.Answer, got)
	}
	assert.Equal(t, 400, answers)
}
