package text_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func encodeUTF16(s string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestEveryWayOfSavingGivesTheCleanText(t *testing.T) {
	const clean = "héllo\n世界 🙂"
	for name, saved := range map[string]string{
		"final newline": clean + "\n",
		"no newline":    clean,
		"BOM":           "\ufeff" + clean + "\n",
		"CRLF":          "héllo\r\n世界 🙂\r\n",
		"CR":            "héllo\r世界 🙂\r",
		"UTF-16LE":      encodeUTF16("\ufeffhéllo\r\n世界 🙂\r\n", binary.LittleEndian),
		"UTF-16BE":      encodeUTF16("\ufeff"+clean, binary.BigEndian),
	} {
		file, err := text.Decode("a.md", []byte(saved))
		require.NoError(t, err, name)
		assert.Equal(t, clean, file.Content(), name)
	}
}

func TestOtherBytesNameTheLineAndTheCure(t *testing.T) {
	for saved, place := range map[string]string{
		"one\r\ncaf\xe9 au lait":                       "2:4",
		"\ufeffone\r\ncaf\xe9":                         "2:4",
		"one\n\x82\xb1\x82\xf1\x82\xc9":                "2:1",
		"cut \xe4\xb8":                                 "1:5",
		"\x89PNG\r\n\x1a\n\x00\x00":                    "1:1",
		"a line\nof text\x00":                          "2:8",
		encodeUTF16("plain", binary.LittleEndian):      "1:2",
		"\xff\xfe\x00\x00a\x00\x00\x00":                "1:1",
		"\xff\xfea\x00\n\x00\x3d\xd8a\x00":             "2:1",
		encodeUTF16("\ufeffa", binary.BigEndian) + "b": "1:2",
	} {
		_, err := text.Decode("a.md", []byte(saved))
		require.Error(t, err, "%q", saved)
		assert.Regexp(t, "^a.md:"+place+": .*; save it as UTF-8$", err.Error())
	}
}

func TestUTF16MayHoldAReplacementChar(t *testing.T) {
	file, err := text.Decode("a.md", []byte(encodeUTF16("\ufeffa\ufffd", binary.LittleEndian)))
	require.NoError(t, err)
	assert.Equal(t, "a\ufffd", file.Text)
}

func TestReadRefusesWhatIsNoSmallFile(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	require.NoError(t, os.WriteFile("big.md", nil, 0o600))
	require.NoError(t, os.Truncate("big.md", text.MaxSize+1))

	_, err := text.ReadBytes(filepath.Join(dir, "big.md"))
	require.EqualError(t, err, "big.md: over the limit of 16 MiB")
	_, err = text.ReadBytes(".")
	require.EqualError(t, err, ".: is a folder, not a file")
	_, err = text.ReadBytes("gone.md")
	require.ErrorIs(t, err, os.ErrNotExist)
	_, err = text.ReadFS(fstest.MapFS{"a": {Data: []byte("12345")}}, "a", "shown/a", 4)
	require.EqualError(t, err, "shown/a: over the limit of 4 bytes")
}

func TestPlacesCountCodePoints(t *testing.T) {
	file := &text.File{Name: "a.md", Text: "one\n日本語 here\n"}
	place := file.At(strings.Index(file.Text, "here"))
	assert.Equal(t, "a.md:2:5", place.String())
	start, end := place.LineBounds()
	assert.Equal(t, "日本語 here", file.Text[start:end])
	assert.Equal(t, "a.md:2:1", file.AtLine(99).String())
}

func TestTrimSpaceKeepsSpansTrue(t *testing.T) {
	file := &text.File{Name: "a.md", Text: "\n\n  first\nsecond \n"}
	trimmed := file.Excerpt(0, len(file.Text)).TrimSpace()
	assert.Equal(t, "first\nsecond", trimmed.Text)
	assert.Equal(t, "a.md:3:3", trimmed.SpanAt(0).From.String())
	assert.Equal(t, "a.md:4:2", trimmed.SpanAt(7).From.String())
}

func TestHeadNeverSplitsACharacter(t *testing.T) {
	const family = "👨\u200d👩\u200d👧"
	assert.Equal(t, "a", text.Head("a"+family, 5, text.Chars))
	assert.Equal(t, "a"+family, text.Head("a"+family+"b", 6, text.Chars))
	assert.Equal(t, "a", text.Head("a🙂", 2, text.UTF16))
}

func TestVisibleShowsWhatATerminalWouldObey(t *testing.T) {
	assert.Equal(t, `\x1b[2J\x0d<U+202E><U+009B>`, text.Visible("\x1b[2J\r\u202e\u009b"))
	assert.Equal(t, "ไทย\n\t👩\u200d💻", text.Visible("ไทย\n\t👩\u200d💻"))
	assert.Equal(t, `a\nb c`, text.Inline("a\nb\tc"))
}

func TestNumbers(t *testing.T) {
	assert.Equal(t, "1,234,567", text.Number(1234567))
	assert.Equal(t, "-123", text.Signed(-123))
	assert.Equal(t, "-123,456", text.Signed(-123456))
	assert.Equal(t, "+1,000", text.Signed(1000))
	assert.Equal(t, "1 file", text.Plural(1, "file"))
}

func TestUnknownSuggestsTheNearest(t *testing.T) {
	valid := []string{"line", "telegram"}
	assert.Equal(t, `unknown channel "telegran"; did you mean "telegram"?`, text.Unknown("channel", "telegran", valid))
	assert.Contains(t, text.Unknown("channel", "smoke-signal", valid), "of: line, telegram")
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", "a\r\nb\r", "\xef\xbb\xbfx", "\xff\xfea\x00", "\xfe\xff\xd8\x3d", "\xe9", "a\x00b\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := text.Decode("f", data)
		if err != nil {
			require.Regexp(t, `^f:\d+:\d+: `, err.Error())
			return
		}
		require.True(t, utf8.ValidString(file.Text))
		require.False(t, strings.ContainsAny(file.Text, "\r\x00"))
		require.NotContains(t, text.Visible(file.Text), "\x1b")
	})
}

func TestOccurrencesDoNotOverlap(t *testing.T) {
	ranges := func(s, word string) (found [][2]int) {
		for start, end := range text.Occurrences(s, word) {
			found = append(found, [2]int{start, end})
		}
		return found
	}
	assert.Equal(t, [][2]int{{3, 5}, {5, 7}}, ranges("日aaaaa", "aa"))
	assert.Empty(t, ranges("abc", "x"))
	assert.Empty(t, ranges("abc", ""))
}
