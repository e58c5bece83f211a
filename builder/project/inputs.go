package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host"
	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/text"
)

func (p *Project) namesSkills() bool {
	return p.Workspace != "" || p.Snapshot != "" || len(p.Skills) > 0
}

// withInputs returns the pack with the inputs that the flags name.
func (p *Project) withInputs(pack *builder.Pack) (_ *builder.Pack, err error) {
	var in builder.Inputs
	refuse := func(flag string) error {
		return fmt.Errorf("pack %s takes no %s; try --pack assistant", pack.Name, flag)
	}
	switch {
	case p.Workspace != "" && pack.Workspace == nil && pack.SkillLimits == nil:
		return nil, refuse("--workspace")
	case (len(p.Skills) > 0 || p.Snapshot != "" || p.Host != "") && pack.SkillLimits == nil:
		return nil, refuse("skills")
	case p.Message != "" && p.Window == 0 && pack.Param(host.InboundParam) == nil:
		return nil, refuse("--message")
	}
	if p.Workspace != "" {
		if pack, in.Files, err = loadWorkspace(pack, p.Workspace); err != nil {
			return nil, err
		}
	}
	if pack.SkillLimits != nil {
		if in.Skills, err = p.LoadSkills(*pack.SkillLimits); err != nil {
			return nil, err
		}
	}
	if p.Message != "" {
		if in.Message, err = parseFile(p, p.Message, inbound.Parse); err != nil {
			return nil, err
		}
	}
	return pack.WithInputs(in), nil
}

// folder returns the absolute path of a folder that a flag names. A shell leaves
// "~" alone after "=", so it is expanded here.
func folder(flag, dir string) (string, error) {
	if home, err := os.UserHomeDir(); err == nil && (dir == "~" || strings.HasPrefix(dir, "~/")) {
		dir = home + dir[1:]
	}
	if !isFolder(dir) {
		return "", fmt.Errorf("%s: %s is no folder", flag, dir)
	}
	return filepath.Abs(dir)
}

func loadWorkspace(pack *builder.Pack, dir string) (*builder.Pack, []workspace.File, error) {
	dir, err := folder("--workspace", dir)
	if err == nil && pack.Param(host.WorkspaceParam) != nil {
		pack, err = pack.WithValue(host.WorkspaceParam, dir)
	}
	if err != nil || pack.Workspace == nil {
		return pack, nil, err
	}
	files, err := workspace.Load(os.DirFS(dir), text.Relative(dir), *pack.Workspace)
	// Never nil, which would leave the sample in place.
	return pack, append([]workspace.File{}, workspace.Fit(files, *pack.Workspace)...), err
}

// LoadSkills returns nil if the flags name none.
func (p *Project) LoadSkills(limits skills.Limits) (*skills.Snapshot, error) {
	switch {
	case p.Snapshot != "" && (len(p.Skills) > 0 || p.Host != ""):
		return nil, errors.New("--snapshot has the skills already chosen, so --skills and --host do not apply")
	case p.Snapshot != "":
		return parseFile(p, p.Snapshot, skills.ParseSnapshot)
	case !p.namesSkills() && p.Host != "":
		return nil, errors.New("--host needs skills to judge; add --workspace or --skills")
	case !p.namesSkills():
		return nil, nil
	}
	roots, err := p.skillRoots()
	if err != nil {
		return nil, err
	}
	found, err := skills.Discover(roots, limits)
	if err != nil {
		return nil, err
	}
	var facts skills.Host
	if p.Host == "" {
		facts = skills.ThisMachine(found)
	} else if facts, err = parseFile(p, p.Host, skills.ParseHost); err != nil {
		return nil, err
	}
	facts.Home, _ = os.UserHomeDir() // with no home, locations stay whole
	return skills.Select(found, facts, limits), nil
}

func (p *Project) skillRoots() ([]skills.Root, error) {
	var roots []skills.Root
	add := func(source, dir string) {
		roots = append(roots, skills.Root{Source: source, FS: os.DirFS(dir), Dir: text.Relative(dir), Location: filepath.ToSlash(dir)})
	}
	for _, given := range p.Skills {
		source, dir, ok := strings.Cut(given, "=")
		if !ok {
			return nil, fmt.Errorf("--skills %s: write it as SOURCE=DIR", given)
		}
		dir, err := folder("--skills "+source, dir)
		if err != nil {
			return nil, err
		}
		add(strings.ToLower(source), dir)
	}
	if p.Workspace == "" {
		return roots, nil
	}
	dir, err := folder("--workspace", p.Workspace)
	for _, implied := range [][2]string{{"project", ".agents/skills"}, {"workspace", "skills"}} {
		if !slices.ContainsFunc(roots, func(root skills.Root) bool { return root.Source == implied[0] }) {
			add(implied[0], filepath.Join(dir, implied[1]))
		}
	}
	return roots, err
}

// FollowMessage starts a single variant on the channel that the message came by,
// unless the flags name one.
func FollowMessage(source builder.Source) builder.Source {
	if message := source.Pack.Inputs.Message; message != nil && source.Params == nil {
		if toggle, option, err := source.Pack.Option(host.ChannelToggle, message.Channel()); err == nil && source.Set[toggle] == "" {
			source.Set = source.Set.With(toggle, option)
		}
	}
	return source
}

// Turn gathers all of a turn but its system prompt.
func (p *Project) Turn(source builder.Source) (request turn.Request, err error) {
	request = turn.Request{Window: p.Window, Reserve: p.Reserve}
	switch {
	case p.Reserve >= p.Window:
		return request, errors.New("--reserve leaves no room: it must be less than --window")
	case p.Heartbeat && p.Message != "":
		return request, errors.New("--heartbeat is the new message, so --message does not apply")
	case p.Heartbeat:
		params, err := source.Values(nil)
		if err != nil {
			return request, err
		}
		request.Message = host.Poll(params.Lines)
	case p.Message != "":
		request.Message = host.PlacedMessage(source.Pack.Inputs).UserText()
	}
	if p.History != "" {
		request.History, err = parseFile(p, p.History, turn.ParseHistory)
	}
	return request, err
}
