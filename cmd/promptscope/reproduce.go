package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// reproduce returns the render command for a variant, for a POSIX shell. Edits
// are values typed into the previewer.
func (f *sourceFlags) reproduce(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string {
	args := []string{"promptscope", "render"}
	add := func(flag, value string) {
		if value != "" {
			args = append(args, "--"+flag, shellQuote(value))
		}
	}
	switch {
	case f.file != "":
		args = []string{"promptscope", "count", shellQuote(f.file)}
	case pack.Dir == "" && isFolder(pack.Name):
		add("pack", builtinPrefix+pack.Name)
	default:
		add("pack", pack.Name)
	}
	add("params", f.params)
	add("exec", f.exec)
	add("workspace", f.workspace)
	for _, source := range f.skills {
		add("skills", source)
	}
	add("host", f.host)
	add("snapshot", f.snapshot)
	if pack.Param(builder.InboundParam) != nil {
		add("message", f.message)
	}
	for term := range strings.FieldsSeq(pack.Describe(v)) {
		add("set", term)
	}
	for _, value := range f.values {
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

func shellQuote(s string) string {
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
