package builder_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

func promptOfFile(t *testing.T, name, saved string) *builder.Prompt {
	t.Helper()
	file, err := text.Decode(name, []byte(saved))
	require.NoError(t, err)
	pack, err := builder.Builtin("plain")
	require.NoError(t, err)
	prompt, err := builder.Source{Pack: pack, File: file}.Prompt(t.Context(), nil)
	require.NoError(t, err)
	return prompt
}

func TestBytesOfAFileAreThoseOnDisk(t *testing.T) {
	const clean = "# Café\nBe kind 😀\n\n# Shop\nSell tea.\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	for _, saved := range []string{clean, strings.TrimSpace(clean), crlf, "\ufeff" + crlf, wide, strings.Replace(clean, "\n", "\r\n", 2)} {
		prompt := promptOfFile(t, "agent.md", saved)
		assert.Equal(t, len(saved), prompt.Bytes(), "%q", saved)
		assert.Equal(t, strings.TrimSpace(clean), prompt.Text)
	}
	prompt := promptOfFile(t, "agent.md", crlf)
	assert.Equal(t, len("# Shop\r\nSell tea."), prompt.BytesOf(prompt.Sections[1]))
	assert.Equal(t, len("Be kind.\r\n"), promptOfFile(t, "CLAUDE.md", "<!-- not sent -->\r\nBe kind.\r\n").Bytes())
	assert.Equal(t, len(clean)-1, promptOfFile(t, "<stdin>", crlf).Bytes())
}
