package wide

import (
	"iter"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// treesWith yields the code in which a name is written as a word, at a place whose surroundings fit.
// That spares parsing all of a large project for a name as common as "replace".
func (n *net) treesWith(name string, fits func(before, after string) bool) iter.Seq[*tree] {
	return func(yield func(*tree) bool) {
		for _, f := range n.files() {
			if paths.LanguageOf(f.path) != paths.Text && mentions(f.written, name, fits) && f.tree() != nil && !yield(f.tree()) {
				return
			}
		}
	}
}

func mentions(written, name string, fits func(before, after string) bool) bool {
	if name == "" {
		return false
	}
	for start, end := range text.Occurrences(written, name) {
		isWord := (start == 0 || !isInName(written[start-1])) && (end == len(written) || !isInName(written[end]))
		if isWord && fits(written[:start], written[end:]) {
			return true
		}
	}
	return false
}

func isInName(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// mayDefine is true ahead of a function's params or a value, unless the name is that of a method which is being called.
func mayDefine(before, after string) bool {
	after = strings.TrimLeft(after, " \t")
	if strings.HasSuffix(before, ".") {
		return strings.HasPrefix(after, "=")
	}
	return after != "" && strings.ContainsAny(after[:1], "(=:<[")
}
