package pack

import (
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A ToolSet is the tools of one file, and the variants that have them.
type ToolSet struct {
	Tools []request.Tool
	When  Condition
}

// WithTools returns a copy of the pack whose every variant also has the tools in a file.
func (p *Pack) WithTools(file *text.File) (*Pack, error) {
	tools, err := request.ParseTools(file)
	next := *p
	next.Tools = append(slices.Clone(p.Tools), ToolSet{Tools: tools})
	return &next, err
}

func (l *loader) tools(v value.Value) {
	for _, entry := range l.Items(v, "tools") {
		name := entry
		if !entry.Scalar() {
			l.keys(entry, "tools")
			l.Required(entry, "this entry of tools", "file")
			name = entry.Get("file")
		}
		set, file := ToolSet{When: l.condition(entry.Get("when"), Condition{})}, l.file(name, "file")
		if l.Err == nil {
			set.Tools, l.Err = request.ParseTools(file)
		}
		l.pack.Tools = append(l.pack.Tools, set)
	}
}
