package project

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// ManifestFromSample writes the params and toggles of a manifest for the user's own
// builder, from the values in the file Params. Each bool becomes a toggle, as far as
// the builder's limit of runs allows; the others keep their values, and are returned.
func (p *Project) ManifestFromSample() (manifest string, fixedBools []string, err error) {
	sample, err := p.sample()
	if err != nil {
		return "", nil, err
	}
	var out strings.Builder
	out.WriteString("params:\n")
	types := map[value.Kind]string{value.Null: "string", value.String: "string", value.Number: "number", value.Bool: "bool", value.List: "list", value.Object: "object"}
	for _, field := range sample.Fields {
		fmt.Fprintf(&out, "  %s: {type: %s, sample: %s}\n", YAMLString(field.Key), types[field.Kind], field.AppendJSON(nil))
	}
	most := 16
	if p.Exec != "" {
		most = 12
	}
	for i, flag := range boolsIn(sample, nil) {
		name := strings.Join(flag.path, ".")
		if i >= most || !plainName().MatchString(name) {
			fixedBools = append(fixedBools, name)
			continue
		}
		if !strings.Contains(out.String(), "\ntoggles:\n") {
			out.WriteString("\n# Each option is a JSON merge patch on the samples; the first is the default.\ntoggles:\n")
		}
		fmt.Fprintf(&out, "  %s: {%s, %s}\n", YAMLString(name), flag.option(flag.sample), flag.option(!flag.sample))
	}
	return out.String(), fixedBools, nil
}

type sampleBool struct {
	path   []string
	sample bool
}

func boolsIn(v value.Value, path []string) []sampleBool {
	if v.Kind == value.Bool {
		return []sampleBool{{path, v.Truthy()}}
	}
	var found []sampleBool
	for _, field := range v.Fields {
		found = append(found, boolsIn(field.Value, append(slices.Clone(path), field.Key))...)
	}
	return found
}

func (b sampleBool) option(on bool) string {
	patch := strconv.FormatBool(on)
	for _, key := range slices.Backward(b.path) {
		patch = "{" + YAMLString(key) + ": " + patch + "}"
	}
	if on {
		return `"on": ` + patch
	}
	return `"off": ` + patch
}

var plainName = text.LazyRegexp(`^[\pL_][\pL\d_.-]*$`)

// YAMLString writes text so that YAML reads it back unchanged.
func YAMLString(s string) string {
	if plainName().MatchString(s) && !slices.Contains([]string{"null", "true", "false", "on", "off", "yes", "no"}, strings.ToLower(s)) {
		return s
	}
	return strconv.Quote(s)
}
