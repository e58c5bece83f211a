package scaffold

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
)

// borrow returns what a built-in pack declares, without its text and with the
// budgets last. Lines that it takes from files are written out.
func borrow(name string) (string, error) {
	pack, err := builder.Builtin(name)
	if err != nil {
		return "", err
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(pack.Files[0].Text), &document); err != nil {
		return "", err
	}
	var parts []string
	top := document.Content[0].Content
	for _, key := range []string{"params", "toggles", "aliases", "forbidden", "reply", "rules", "budgets"} {
		i := slices.IndexFunc(top, func(n *yaml.Node) bool { return n.Value == key })
		if i < 0 {
			continue
		}
		writeOutLines(top[i+1], pack)
		var out strings.Builder
		encoder := yaml.NewEncoder(&out)
		encoder.SetIndent(2)
		if err := encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: top[i : i+2]}); err != nil {
			return "", err
		}
		parts = append(parts, out.String())
	}
	return strings.Join(parts, "\n"), nil
}

// writeOutLines replaces each {$lines: FILE}, and reports whether there was one.
func writeOutLines(n *yaml.Node, pack *builder.Pack) (found bool) {
	if n.Kind == yaml.MappingNode && len(n.Content) == 2 && n.Content[0].Value == "$lines" {
		i := slices.IndexFunc(pack.Files, func(f *text.File) bool { return strings.HasSuffix(f.Name, "/"+n.Content[1].Value) })
		*n = yaml.Node{Kind: yaml.SequenceNode}
		for line := range strings.SplitSeq(pack.Files[i].Content(), "\n") {
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: line, Style: yaml.DoubleQuotedStyle})
		}
		return true
	}
	for _, child := range n.Content {
		if writeOutLines(child, pack) {
			n.Style, found = 0, true // a line each
		}
	}
	return found
}

// follows reports whether a builder's text changes with most of a built-in pack's params.
func follows(ctx context.Context, p *project.Project, name string) bool {
	pack, err := builder.Builtin(name)
	if err != nil {
		return false
	}
	source, err := p.OpenWith(pack)
	if err != nil {
		return false // the next attempt tells why
	}
	defer p.Release(source)
	var fullest []byte
	variant := source.Start()
	for _, toggle := range pack.Toggles {
		for _, option := range toggle.Options {
			params, _ := source.Values(variant.With(toggle.Name, option)) // every variant of a built-in pack has them
			if encoded, _ := params.MarshalJSON(); len(encoded) > len(fullest) {
				fullest, variant = encoded, variant.With(toggle.Name, option)
			}
		}
	}
	whole, err := source.Program.Run(ctx, fullest)
	var params map[string]json.RawMessage
	if err != nil || json.Unmarshal(fullest, &params) != nil {
		return false
	}
	changeBy := func(edit func(map[string]json.RawMessage)) (differs bool, err error) {
		edited := maps.Clone(params)
		edit(edited)
		encoded, _ := json.Marshal(edited) // it was JSON before
		out, err := source.Program.Run(ctx, encoded)
		return err == nil && len(out.Text) != len(whole.Text), err // by size, since a clock or a random id makes every text differ
	}
	if printsAnyParam, _ := changeBy(func(m map[string]json.RawMessage) { m["unknown"] = []byte("true") }); printsAnyParam {
		return false
	}
	followed := 0
	for name := range params {
		if differs, err := changeBy(func(m map[string]json.RawMessage) { delete(m, name) }); differs || err != nil {
			followed++
		}
	}
	return 2*followed > len(params)
}
