package project

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// Command returns the render command for a variant, for a POSIX shell. Edits
// are values typed into the previewer.
func (p *Project) Command(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string {
	args, shown := []string{"promptscope", "render"}, *p
	shown.Pack, shown.Watch = "", nil // the sources change no text
	switch {
	case p.File != "":
		args = []string{"promptscope", "count", Quote(p.File)}
		isJSON, mayImport := strings.HasSuffix(p.File, ".json"), slices.Contains(importers, filepath.Base(p.File))
		if len(v)+len(p.Tools) > 0 || isJSON || mayImport { // count is literal
			args = []string{"promptscope", Quote(p.File), "--format", "json"}
		}
	case p.Prompt != "": // the entry has the rest
		args = append(args, "--prompt", Quote(p.Prompt))
		shown = Project{Params: p.Params, AllowWrite: p.AllowWrite, AllowNetwork: p.AllowNetwork}
	case pack.Dir == "" && isFolder(pack.Name):
		shown.Pack = builtinPrefix + pack.Name
	default:
		shown.Pack = pack.Name
	}
	if pack.Param(host.InboundParam) == nil {
		shown.Message = ""
	}
	shown.Sets, shown.Values = strings.Fields(pack.Describe(v)), p.shownValues(pack, edits)
	args = append(args, shown.words()...)
	if encoding != "" && encoding != tokens.Encodings()[0] {
		args = append(args, "--encoding", Quote(encoding))
	}
	return strings.Join(args, " ")
}

// shownValues are those of --value, without secrets, and with the edits in their place.
func (p *Project) shownValues(pack *builder.Pack, edits map[string][]string) (values []string) {
	for _, value := range p.Values {
		name, _, _ := strings.Cut(value, "=")
		if param := pack.Param(name); param != nil && param.Secret {
			value = name + "=SECRET"
		}
		if edits[name] == nil {
			values = append(values, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		for _, line := range edits[name] {
			values = append(values, name+"="+line)
		}
	}
	return values
}

// words spells the flags about some topics, or else all, for a shell. The time limit is not among them.
func (p *Project) words(topics ...Topic) (words []string) {
	for _, flag := range p.Flags(topics...) {
		for _, given := range flag.texts() {
			words = append(words, "--"+flag.Name, Quote(given))
		}
		if flag.isOn() {
			words = append(words, "--"+flag.Name)
		}
	}
	return words
}

// BuilderFlags returns the flags that name the builder, its sources and what it may do.
func (p *Project) BuilderFlags() string { return strings.Join(p.words(AboutBuilder, AboutGuard), " ") }

// UpdateCommand returns the command that explores the builder again, or "" for a pack that is not the user's.
func (p *Project) UpdateCommand(pack *builder.Pack) string {
	if pack.Dir == "" || !p.RunsCode() {
		return ""
	}
	if p.Prompt != "" {
		return strings.Join(append([]string{"promptscope init --update --prompt", Quote(p.Prompt)}, p.words(AboutGuard)...), " ")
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
