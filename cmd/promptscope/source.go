package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// open loads the source that the flags describe, and its token counter.
func (a *app) open(f *sourceFlags) (builder.Source, *tokens.Counter, error) {
	source, err := a.loadSource(f)
	if err != nil {
		return source, nil, err
	}
	a.secrets = source.Secrets()
	counter, err := tokens.New(f.encoding.value)
	return source, counter, err
}

func (a *app) loadSource(f *sourceFlags) (builder.Source, error) {
	pack, err := f.loadPack()
	if err != nil {
		return builder.Source{}, err
	}
	return a.sourceFor(pack, f)
}

// sourceFor applies the flags to a pack.
func (a *app) sourceFor(pack *builder.Pack, f *sourceFlags) (source builder.Source, err error) {
	if f.file != "" {
		if f.params != "" || f.exec != "" || len(f.sets)+len(f.values) > 0 || f.namesSkills() {
			return source, errors.New("a prompt file is finished text, so params, toggles, --exec and --workspace do not apply to it")
		}
		if source.File, err = a.readText(f.file); err != nil {
			return source, err
		}
	}
	if pack, err = a.withInputs(pack, &f.inputFlags); err != nil {
		return source, err
	}
	if source.Pack, err = withValues(pack, f.values); err != nil {
		return source, err
	}
	if source.Set, err = pinned(pack, f.sets); err != nil {
		return source, err
	}
	if f.exec != "" {
		source.Program = program.NewRunner(f.exec, f.timeout)
	}
	if f.params != "" {
		source.Params, err = parseFile(a, f.params, pack.ParseParams)
	}
	return source, err
}

// followMessage starts a single variant on the channel that the message came by,
// unless the flags name one.
func followMessage(source builder.Source) builder.Source {
	if message := source.Pack.Inputs.Message; message != nil && source.Params == nil {
		if toggle, option, err := source.Pack.Option("channel", message.Channel()); err == nil && source.Set[toggle] == "" {
			source.Set = source.Set.With(toggle, option)
		}
	}
	return source
}

func pinned(pack *builder.Pack, sets []string) (builder.Variant, error) {
	variant := builder.Variant{}
	for _, set := range sets {
		name, given, ok := strings.Cut(set, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: write it as TOGGLE=OPTION", set)
		}
		toggle, option, err := pack.Option(name, given)
		if err != nil {
			return nil, fmt.Errorf("pack %s: %w", pack.Name, err)
		}
		if earlier, ok := variant[toggle]; ok && earlier != option {
			return nil, fmt.Errorf("%s is set to both %s and %s; a toggle takes one option", toggle, earlier, option)
		}
		variant[toggle] = option
	}
	return variant, nil
}

func withValues(pack *builder.Pack, values []string) (*builder.Pack, error) {
	lines := map[string][]string{}
	for _, value := range values {
		name, line, ok := strings.Cut(strings.ToValidUTF8(value, "\ufffd"), "=")
		if !ok {
			return nil, errors.New("--value: write it as NAME=TEXT")
		}
		lines[name] = append(lines[name], line)
		var err error
		if pack, err = pack.WithValue(name, lines[name]...); err != nil {
			return nil, fmt.Errorf("--value: %w", err)
		}
	}
	return pack, nil
}

const stdinName = "<stdin>"

// readBytes reads a file, or stdin for "-". It also returns the name to show.
func (a *app) readBytes(path string) (name string, data []byte, err error) {
	if path != "-" {
		data, err = text.ReadBytes(path)
		return text.Relative(path), data, err
	}
	if a.stdinData == nil {
		a.stdinData, err = text.ReadAll(stdinName, a.stdin)
	}
	return stdinName, a.stdinData, err
}

func (a *app) readText(path string) (*text.File, error) {
	name, data, err := a.readBytes(path)
	if err != nil {
		return nil, err
	}
	return text.Decode(name, data)
}
