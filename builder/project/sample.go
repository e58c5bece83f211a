package project

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Sampled is the start of a manifest, written from a sample alone.
type Sampled struct {
	Manifest string
	// FixedBools did not become toggles, and Refused says of some what the guard has kept their other value from.
	FixedBools, Refused []string
}

var typeNames = map[value.Kind]string{
	value.Null: "string", value.String: "string", value.Number: "number",
	value.Bool: "bool", value.List: "list", value.Object: "object",
}

// ManifestFromSample writes the params and toggles of a manifest for the user's own
// builder, from the values in the file Params. Each bool becomes a toggle, as far as
// the guard and the builder's limit of runs allow.
func (p *Project) ManifestFromSample(ctx context.Context) (made Sampled, err error) {
	sample, err := p.sample()
	if err != nil {
		return made, err
	}
	bools := boolsIn(sample, nil)
	unsafe, err := p.unsafeToFlip(ctx, sample, bools)
	if err != nil {
		return made, err
	}
	var params, toggles strings.Builder
	for _, field := range sample.Fields {
		kind := typeNames[field.Kind]
		if _, isUnsafe := unsafe[field.Key]; isUnsafe {
			kind = "any" // lint would try both values of a bool
		}
		fmt.Fprintf(&params, "  %s: {type: %s, sample: %s}\n", YAMLString(field.Key), kind, field.AppendJSON(nil))
	}
	most := 16
	if p.Exec != "" {
		most = 12
	}
	for i, flag := range bools {
		switch refusal, isUnsafe := unsafe[flag.name()]; {
		case refusal != "":
			made.Refused = append(made.Refused, fmt.Sprintf("%s=%t: %s", flag.name(), !flag.sample, refusal))
		case isUnsafe || i >= most || !plainName().MatchString(flag.name()):
			made.FixedBools = append(made.FixedBools, flag.name())
		default:
			fmt.Fprintf(&toggles, "  %s: {%s, %s}\n", YAMLString(flag.name()), flag.option(flag.sample), flag.option(!flag.sample))
		}
	}
	made.Manifest = "params:\n" + params.String()
	if toggles.Len() > 0 {
		made.Manifest += "\n# Each option is a JSON merge patch on the samples; the first is the default.\ntoggles:\n" + toggles.String()
	}
	return made, nil
}

// unsafeToFlip has, by name, what the guard refuses the other value of each bool. With no guard, none is tried.
func (p *Project) unsafeToFlip(ctx context.Context, sample value.Value, bools []sampleBool) (map[string]string, error) {
	runner, err := p.openBuilder(&builder.Pack{})
	if err != nil {
		return nil, err
	}
	defer p.Release(builder.Source{Program: runner})
	for _, field := range sample.Fields {
		runner.Params = append(runner.Params, field.Key)
	}
	unsafe := map[string]string{}
	for _, flag := range bools {
		if runner.Unguarded() != "" {
			unsafe[flag.name()] = ""
			continue
		}
		// A failure of the builder's own is reported by the sweep.
		usual, _ := runner.Ask(ctx, sample.AppendJSON(nil))
		flipped, _ := runner.Ask(ctx, sample.Patch(flag.flipped()).AppendJSON(nil))
		for _, refusal := range flipped.Refused {
			if !slices.Contains(usual.Refused, refusal) {
				unsafe[flag.name()] = refusal.What
			}
		}
	}
	return unsafe, ctx.Err()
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

func (b sampleBool) name() string { return strings.Join(b.path, ".") }

// flipped is the patch that gives the bool its other value.
func (b sampleBool) flipped() value.Value {
	patch := value.NewBool(!b.sample, text.Place{})
	for _, key := range slices.Backward(b.path) {
		patch = value.Value{}.With(key, patch)
	}
	return patch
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
