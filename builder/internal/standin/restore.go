package standin

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
)

// dummy is the key that a variable gets. Each has its own, so that Restore can tell them apart.
func (s *Server) dummy(name string) string {
	i := slices.Index(environ.AllKeys, name)
	return s.word + string([]rune{'a' + rune(i/26), 'a' + rune(i%26)})
}

// Restore takes out of a run's output what only this stand-in has put there. Its address becomes
// the same for every run. A dummy becomes the key that it stood for, so that a leak of that is found.
func (s *Server) Restore(output string) string {
	if !strings.Contains(output, s.word) {
		return output
	}
	pairs := []string{s.url(), "http://127.0.0.1/stand-in"}
	for _, name := range environ.AllKeys {
		quoted, _ := json.Marshal(cmp.Or(os.Getenv(name), "dummy")) // the output may be JSON
		pairs = append(pairs, s.dummy(name), string(quoted[1:len(quoted)-1]))
	}
	return strings.NewReplacer(pairs...).Replace(output)
}

// IsReply reports whether a text that is no request may be the stand-in's own answer: its words, or the JSON around them.
func IsReply(output string) bool {
	output = strings.TrimSpace(output)
	first, _, _ := strings.Cut(output, "\n")
	isEvents := strings.HasPrefix(output, "data:") || strings.HasPrefix(output, "event:")
	isJSON := json.Valid([]byte(output)) || strings.HasPrefix(first, "{") && json.Valid([]byte(first))
	return isEvents || isJSON || strings.EqualFold(output, plainWords)
}
