package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// writeGitHub writes workflow commands, which GitHub shows on the changed lines.
func writeGitHub(w io.Writer, prompts []Linted, _ Options) error {
	return inTurn(w, prompts, Options{}, annotations)
}

func annotations(p Linted) string {
	r, data := p.Result, strings.NewReplacer("%", "%25", "\n", "%0A")
	if p.Err != nil {
		return "::error title=promptscope::" + data.Replace(text.Visible(p.Name+" could not run: "+p.Err.Error())) + "\n"
	}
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
	return out.String() + strings.ReplaceAll(closing(r, Options{}), "\n::", "\n: :")
}
