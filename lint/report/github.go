package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// writeGitHub writes workflow commands, which GitHub shows on the changed lines.
func writeGitHub(w io.Writer, r *lint.Result, _ Options) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var out strings.Builder
	for _, f := range r.Findings {
		place, message := "", fullMessage(f)
		if text.OnDisk(f.File) {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,endColumn=%d,", property.Replace(text.Inline(f.File)), f.Line, f.Column, f.EndColumn)
		} else {
			message = position(f) + ": " + message
		}
		fmt.Fprintf(&out, "::%s %stitle=promptscope %s::%s\n", f.Severity, place, f.Rule, data.Replace(message))
	}
	// A budget's id starts its line, and may hold colons.
	out.WriteString(strings.ReplaceAll(closing(r, Options{}), "\n::", "\n: :"))
	_, err := io.WriteString(w, out.String())
	return err
}
