package tokens

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func ExampleCounter() {
	counter, _ := New("o200k_base")
	fmt.Println(counter.Count("Send the receipt to the front desk."))
	// Output: 8
}

func newCounter(t *testing.T, name string) *Counter {
	t.Helper()
	counter, err := New(name)
	require.NoError(t, err)
	return counter
}

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		text          string
		o200k, cl100k int
	}{
		{"", 0, 0},
		{"Send the receipt to the front desk.", 8, 8},
		{"<|endoftext|>", 7, 7},
		{"明日の会議は十時からです。", 10, 12},
		{"พรุ่งนี้เจอกันนะ 👩\u200d💻", 11, 21},
		{"Done.\n\n/help  \n\tnext", 5, 5},
	} {
		assert.Equal(t, c.o200k, newCounter(t, "o200k_base").Count(c.text), c.text)
		assert.Equal(t, c.cl100k, newCounter(t, "cl100k_base").Count(c.text), c.text)
	}
}

func TestUnknownEncoding(t *testing.T) {
	_, err := New("o200k")
	assert.ErrorContains(t, err, "o200k_base")
}

func TestCountsFromOpenAITiktoken(t *testing.T) {
	data, err := os.ReadFile("../../../shared/token-vectors.jsonl")
	if err != nil {
		t.Skip("the reference vectors are not beside this checkout")
	}
	require.NotEmpty(t, data)
	for line := range strings.Lines(string(data)) {
		var vector struct {
			Name, Text string
			O200k      int `json:"o200k_base"`
			Cl100k     int `json:"cl100k_base"`
		}
		require.NoError(t, json.Unmarshal([]byte(line), &vector))
		assert.Equal(t, vector.O200k, newCounter(t, "o200k_base").Count(vector.Text), vector.Name)
		assert.Equal(t, vector.Cl100k, newCounter(t, "cl100k_base").Count(vector.Text), vector.Name)
	}
}

// Each table is turned back into its source file, whose hash tiktoken publishes.
func TestTablesHoldOpenAIVocabularies(t *testing.T) {
	want := map[string]string{
		"o200k_base":  "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
		"cl100k_base": "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
	}
	for _, e := range encodings {
		table := e.table()
		lines := make([]string, table.size)
		for i := range table.size {
			lines[table.rank(i)] = fmt.Sprintf("%s %d\n", base64.StdEncoding.EncodeToString([]byte(table.token(i))), table.rank(i))
		}
		assert.Equal(t, want[e.name], fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "")))))
	}
}

var alphabets = [][]rune{
	[]rune("abcdehilmnorst"), []rune("ABCDELMST"), []rune("0123456789٣²"), []rune(" "), []rune(" \t\n\r\u00a0\u3000\u0085\u2028"),
	[]rune("\n/"), []rune(`.,!?'"-_/\#*[]{}<|>`), []rune("'stdmlrve"), []rune("こんにちは世界カタカナー。、"), []rune("สวัสดีครับน้ำ"),
	[]rune("приветМИР"), []rune("مرحبا\u200c"), []rune("नमस्ते"), []rune("안녕하세요"), []rune("🙂👩\u200d💻\ufe0f"), []rune("e\u0301İıſKǅʰ"),
}

func randomText(rng *rand.Rand, runs, longestRun int) string {
	var out strings.Builder
	for range 1 + rng.IntN(runs) {
		alphabet := alphabets[rng.IntN(len(alphabets))]
		alphabet = alphabet[:1+rng.IntN(len(alphabet))]
		for range 1 + rng.IntN(longestRun) {
			out.WriteRune(alphabet[rng.IntN(len(alphabet))])
		}
	}
	return out.String()
}

func TestCountsEqualTheStockEncoder(t *testing.T) {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	for _, name := range Encodings()[:len(encodings)] {
		t.Run(name, func(t *testing.T) {
			stock, err := tiktoken.GetEncoding(name)
			require.NoError(t, err)
			rng, veteran := rand.New(rand.NewPCG(1, 2)), newCounter(t, name)
			for i := range 3000 {
				s := randomText(rng, 30, 5)
				if i%100 == 0 {
					s = randomText(rng, 3, 1500) + "\xff"
				}
				want := len(stock.EncodeOrdinary(s))
				require.Equal(t, want, veteran.Count(s), "%q", s)
				if i%10 == 0 {
					require.Equal(t, want, newCounter(t, name).Count(s), "%q", s)
				}
			}
			assert.Len(t, veteran.ranks, veteran.encoding.table().size, "the run should reach the full load")
		})
	}
}

func TestCountsAddUpAtTheEnds(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, name := range Encodings()[:len(encodings)] {
		c := newCounter(t, name)
		for range 3000 {
			before, s, after := randomText(rng, 3, 3)+"\n", randomText(rng, 5, 3), randomText(rng, 3, 3)
			if head, tail, ok := Ends(s); ok {
				require.Equal(t, c.Count(before+s+after), c.Count(before+s[:head])+c.Count(s[head:tail])+c.Count(s[tail:]+after),
					"%q %q %q", before, s, after)
			}
		}
	}
}
