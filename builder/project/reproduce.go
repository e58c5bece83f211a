package project

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// Command returns the render command for a variant, for a POSIX shell. Edits
// are values typed into the previewer.
func (p *Project) Command(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string {
	args := []string{"promptscope", "render"}
	add := func(flag, value string) {
		if value != "" {
			args = append(args, "--"+flag, Quote(value))
		}
	}
	switch {
	case p.File != "":
		args = []string{"promptscope", "count", Quote(p.File)}
		if len(v)+len(p.Tools) > 0 || strings.HasSuffix(p.File, ".json") || slices.Contains(importers, filepath.Base(p.File)) { // count is literal
			args = []string{"promptscope", Quote(p.File), "--format", "json"}
		}
	case p.Prompt != "":
		add("prompt", p.Prompt)
		p = &Project{Params: p.Params, Values: p.Values, AllowWrite: p.AllowWrite, AllowNetwork: p.AllowNetwork} // the entry has the rest
	case pack.Dir == "" && isFolder(pack.Name):
		add("pack", builtinPrefix+pack.Name)
	default:
		add("pack", pack.Name)
	}
	add("params", p.Params)
	add("builder", p.Builder)
	add("worker", p.Worker)
	add("exec", p.Exec)
	args = append(args, p.guardFlags()...)
	for _, path := range p.Tools {
		add("tools", path)
	}
	add("workspace", p.Workspace)
	for _, source := range p.Skills {
		add("skills", source)
	}
	add("host", p.Host)
	add("snapshot", p.Snapshot)
	if pack.Param(builder.InboundParam) != nil {
		add("message", p.Message)
	}
	for term := range strings.FieldsSeq(pack.Describe(v)) {
		add("set", term)
	}
	for _, value := range p.Values {
		name, _, _ := strings.Cut(value, "=")
		if param := pack.Param(name); param != nil && param.Secret {
			value = name + "=SECRET"
		}
		if edits[name] == nil {
			add("value", value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		for _, line := range edits[name] {
			add("value", name+"="+line)
		}
	}
	if encoding != tokens.Encodings()[0] {
		add("encoding", encoding)
	}
	return strings.Join(args, " ")
}

func (p *Project) guardFlags() (flags []string) {
	for _, path := range p.AllowWrite {
		flags = append(flags, "--allow-write", Quote(path))
	}
	if p.AllowNetwork {
		flags = append(flags, "--allow-network")
	}
	return flags
}

// BuilderFlags returns the flags that name the builder, its sources and what it may do.
func (p *Project) BuilderFlags() string {
	flags := p.BuilderFlag()
	for _, glob := range p.Watch {
		flags += " --watch " + Quote(glob)
	}
	return strings.Join(append([]string{flags}, p.guardFlags()...), " ")
}

// UpdateCommand returns the command that explores the builder again, or "" for a pack that is not the user's.
func (p *Project) UpdateCommand(pack *builder.Pack) string {
	if pack.Dir == "" || !p.HasBuilder() {
		return ""
	}
	if p.Prompt != "" {
		return strings.Join(append([]string{"promptscope init --update --prompt", Quote(p.Prompt)}, p.guardFlags()...), " ")
	}
	return "promptscope init " + Quote(pack.Name) + " --update " + p.BuilderFlags()
}

// Quote makes s one word of a POSIX shell.
func Quote(s string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:=+@,"
	switch {
	case strings.Trim(s, safe) == "":
		return s
	case text.Inline(s) == s:
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	// What a terminal must not see is spelt in bytes.
	var quoted strings.Builder
	for i := range len(s) {
		if s[i] == ' ' || strings.IndexByte(safe, s[i]) >= 0 {
			quoted.WriteByte(s[i])
		} else {
			fmt.Fprintf(&quoted, `\%03o`, s[i])
		}
	}
	return "$'" + quoted.String() + "'"
}
