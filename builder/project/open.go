package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// OpenWith applies the flags to a pack.
func (p *Project) OpenWith(pack *builder.Pack) (source builder.Source, err error) {
	if err := p.checkOneSource(); err != nil {
		return source, err
	}
	if p.File != "" {
		if source, err = p.openFile(source, p.File); err != nil {
			return source, err
		}
	}
	if pack, err = p.withInputs(pack); err != nil {
		return source, err
	}
	for _, path := range p.Tools {
		if pack, err = parseFile(p, path, pack.WithTools); err != nil {
			return source, err
		}
	}
	var params *text.File
	if p.Params != "" {
		if params, err = p.Stdin.ReadText(p.Params); err != nil {
			return source, err
		}
	}
	if p.HasBuilder() && params != nil && pack.Name == builder.Plain && len(pack.Params) == 0 { // a first check needs no pack
		if pack, err = pack.WithParamsOf(params); err != nil {
			return source, err
		}
	}
	if source.Pack, err = withValues(pack, p.Values); err != nil {
		return source, err
	}
	if p.Run != nil {
		return source.WithSent(nil, 0), nil // until Capture
	}
	source = source.Ready()
	if source.Set, err = pinned(source.Pack, p.Sets); err != nil {
		return source, err
	}
	if p.HasBuilder() {
		runner, err := p.openBuilder(pack)
		if err != nil {
			return builder.Source{}, err
		}
		source.Program, source.Files = runner, runner.Files
	} else if p.Watch != nil && p.File != "" {
		source.Files = p.openSourceFiles()
	}
	if params != nil {
		source.Params, err = pack.ParseParams(params)
	}
	return source, err
}

func (p *Project) checkOneSource() error {
	variesText := p.Params != "" || p.HasBuilder() || len(p.Values) > 0 || slices.ContainsFunc(p.Sets, setsParams) || p.namesSkills()
	switch {
	case p.File != "" && (variesText || p.Run != nil):
		return errors.New("a prompt file is finished text, so params, toggles, a builder, --run and --workspace do not apply to it")
	case p.Run != nil && variesText:
		return errors.New("--run takes what the command sends, so params, a builder, --workspace and all toggles but request do not apply")
	}
	return nil
}

func setsParams(set string) bool {
	return !strings.HasPrefix(strings.ToLower(set), builder.RequestToggle+"=")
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
