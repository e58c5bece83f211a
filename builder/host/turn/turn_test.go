package turn_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// words stands in for a tokenizer. By it, the note of what was left out takes 10.
func words(s string) int { return len(strings.Fields(s)) }

func ExamplePlan() {
	planned, _ := turn.Plan(turn.Request{
		System:  "Be brief.",
		History: []turn.Message{{Role: "user", Content: strings.Repeat("old ", 50)}, {Role: "assistant", Content: "Noted."}},
		Message: "Hello",
		Window:  20,
	}, words) // or a tokens.Counter's Count
	for _, message := range planned.Messages {
		fmt.Println(message.Role+":", message.Content)
	}
	// Output:
	// system: ⚙️ 2 earlier messages left out to fit the window.
	// user: Hello
}

// history has messages of ten words each, and so 80 in all.
func history(t *testing.T) []turn.Message {
	t.Helper()
	ten := strings.Repeat("w ", 10)
	messages, err := turn.ParseHistory(&text.File{Text: strings.ReplaceAll(`
{"role": "user", "content": "TEN", "id": 1}
{"role": "assistant", "content": [{"type": "text", "text": "TEN"}]}

{"role": "user", "content": "TEN"}
{"role": "assistant", "content": null, "tool_calls": ["TEN"]}
{"role": "user", "content": "TEN"}
{"role": "tool", "content": "TEN"}
{"role": "user", "content": [{"type": "tool_result", "content": "TEN"}]}
{"role": "User", "content": "TEN"}`, "TEN", strings.TrimSpace(ten))})
	require.NoError(t, err)
	return messages
}

func TestWholeExchangesGoOldestFirst(t *testing.T) {
	for room, dropped := range map[int]int{80: 0, 79: 2, 70: 2, 69: 7, 20: 7, 19: 8, 0: 8} {
		planned, err := turn.Plan(turn.Request{System: "a b", History: history(t), Message: "c", Window: room + 3 + 5, Reserve: 5}, words)
		require.NoError(t, err)
		assert.Equal(t, dropped, planned.Dropped, "room for %d", room)
		assert.True(t, planned.Fits)
		assert.LessOrEqual(t, planned.Tokens, planned.Room())
		assert.Equal(t, turn.Message{Role: "user", Content: "c"}, planned.Messages[len(planned.Messages)-1])
	}
	planned, err := turn.Plan(turn.Request{System: "a b", Message: "c", Window: 2}, words)
	require.NoError(t, err)
	assert.False(t, planned.Fits)
}

func TestASummaryCoversAllThatIsDropped(t *testing.T) {
	plan := func(padding int, err error) (turn.Turn, error) {
		return turn.Plan(turn.Request{History: history(t), Window: 75, Summarize: func(dropped []turn.Message) (string, error) {
			return fmt.Sprintf("⚙️ ⚙️ %d gone%s", len(dropped), strings.Repeat(" x", padding)), err
		}}, words)
	}
	for padding, want := range map[int]string{0: "⚙️ 2 gone", 20: "⚙️ 7 gone", 99: "⚙️ 2 earlier messages left out"} {
		planned, err := plan(padding, nil)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(planned.Messages[0].Content, want), planned.Messages[0].Content)
		assert.Equal(t, padding == 99, len(planned.Warnings) == 1)
		assert.LessOrEqual(t, planned.Tokens, 75)
	}
	_, err := plan(0, errors.New("down"))
	assert.EqualError(t, err, "down")
}

func TestHistoryFaults(t *testing.T) {
	for source, want := range map[string]string{
		`{"role": "user", "content": "a"}` + "\n{oops}": "h:2:2: invalid JSON",
		`{"role": "usr", "content": "a"}`:               `did you mean "user"?`,
		`{"role": "user", "text": "a"}`:                 "has no content",
		`{"content": "a"}`:                              "has no role",
		"[\n]":                                          "JSON Lines",
	} {
		_, err := turn.ParseHistory(&text.File{Name: "h", Text: source})
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkHistory(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, `{"role": %q, "content": "Message %d is about the order that left on Monday."}`+"\n", []string{"user", "assistant"}[i%2], i)
			}
			for b.Loop() {
				counter, err := tokens.New("o200k_base")
				require.NoError(b, err)
				messages, err := turn.ParseHistory(&text.File{Text: lines.String()})
				require.NoError(b, err)
				planned, err := turn.Plan(turn.Request{History: messages, Window: 32_000}, counter.Count)
				require.NoError(b, err)
				require.Positive(b, planned.Dropped)
			}
		})
	}
}
