package reach

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestProseIsToldInEveryScript(t *testing.T) {
	for _, prose := range []string{
		"Be brief.", "## Available tools", "<rule>Never guess</rule>", "Don't re-read src/main.go twice.",
		"Sign in with ghp_0123456789abcdefghij0123456789", "Be\u200b kind\u202e.",
		"Select the best_match from the list.", "Select a tool from those below",
		"请用中文回答。", "丁寧に答えてください", "ตอบเป็นภาษาไทย", "짧게 답하세요", "Отвечай кратко.", "أجب بإيجاز", "संक्षेप में उत्तर दें",
	} {
		assert.True(t, IsProse(prose), prose)
	}
	for _, other := range []string{
		"", "12 34", "assistant", "read_file", "claude-sonnet-latest", "America/Los_Angeles", "docs/使用说明.md",
		"https://example.com/a?b=c", "data:application/pdf;base64,", "text/html; charset=utf-8", "%Y-%m-%d %H:%M",
		"numpy\npandas\nrequests>=2.31  # for downloads\nrich==13.7\n", "名前", "ก-ฺກ-ຂༀက-ဪぁ-ゖ一-鿿",
		"select count(*) from sqlite_master", "SELECT name, city FROM customers", "select name from customers",
		"update orders set paid = 1 where id = ?", "CREATE TABLE IF NOT EXISTS notes (body text)",
	} {
		assert.False(t, IsProse(other), other)
	}
}
