package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/inbound"
	"github.com/remoteclaw/promptscope/builder/skills"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/workspace"
)

// inputFlags name what an assistant's prompt takes in from outside its pack.
type inputFlags struct {
	workspace, host, snapshot, message string
	skills                             []string

	// anyPack is for a command that has a use for the message of its own.
	anyPack bool
}

func (f *inputFlags) addSkillFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.workspace, "workspace", "", "take the assistant's files and skills from `DIR`")
	flags.StringArrayVar(&f.skills, "skills", nil, "read skills from `SOURCE=DIR`; sources: "+strings.Join(skills.Sources(), ", "))
	flags.StringVar(&f.host, "host", "", "judge skills by the facts in `FILE` ({os, bins, env, config}), not by this machine")
	flags.StringVar(&f.snapshot, "snapshot", "", "take the skills from a `FILE` that skills --format snapshot wrote")
}

func (f *inputFlags) namesSkills() bool {
	return f.workspace != "" || f.snapshot != "" || len(f.skills) > 0
}

// withInputs returns the pack with the inputs that the flags name.
func (a *app) withInputs(pack *builder.Pack, f *inputFlags) (_ *builder.Pack, err error) {
	var in builder.Inputs
	refuse := func(flag string) error {
		return fmt.Errorf("pack %s takes no %s; try --pack assistant", pack.Name, flag)
	}
	switch {
	case f.workspace != "" && pack.Workspace == nil && pack.SkillLimits == nil:
		return nil, refuse("--workspace")
	case (len(f.skills) > 0 || f.snapshot != "" || f.host != "") && pack.SkillLimits == nil:
		return nil, refuse("skills")
	case f.message != "" && !f.anyPack && pack.Param(builder.InboundParam) == nil:
		return nil, refuse("--message")
	}
	if f.workspace != "" {
		if pack, in.Files, err = loadWorkspace(pack, f.workspace); err != nil {
			return nil, err
		}
	}
	if pack.SkillLimits != nil {
		if in.Skills, err = a.loadSkills(f, *pack.SkillLimits); err != nil {
			return nil, err
		}
	}
	if f.message != "" {
		if in.Message, err = parseFile(a, f.message, inbound.Parse); err != nil {
			return nil, err
		}
	}
	return pack.WithInputs(in), nil
}

func parseFile[T any](a *app, path string, parse func(*text.File) (T, error)) (parsed T, err error) {
	file, err := a.readText(path)
	if err != nil {
		return parsed, err
	}
	return parse(file)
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
	if err == nil && pack.Param("workspaceDir") != nil {
		pack, err = pack.WithValue("workspaceDir", dir)
	}
	if err != nil || pack.Workspace == nil {
		return pack, nil, err
	}
	files, err := workspace.Load(os.DirFS(dir), text.Relative(dir), *pack.Workspace)
	// Never nil, which would leave the sample in place.
	return pack, append([]workspace.File{}, workspace.Fit(files, *pack.Workspace)...), err
}

// loadSkills returns nil if the flags name none.
func (a *app) loadSkills(f *inputFlags, limits skills.Limits) (*skills.Snapshot, error) {
	switch {
	case f.snapshot != "" && (len(f.skills) > 0 || f.host != ""):
		return nil, errors.New("--snapshot has the skills already chosen, so --skills and --host do not apply")
	case f.snapshot != "":
		return parseFile(a, f.snapshot, skills.ParseSnapshot)
	case !f.namesSkills() && f.host != "":
		return nil, errors.New("--host needs skills to judge; add --workspace or --skills")
	case !f.namesSkills():
		return nil, nil
	}
	roots, err := f.skillRoots()
	if err != nil {
		return nil, err
	}
	found, err := skills.Discover(roots, limits)
	if err != nil {
		return nil, err
	}
	var host skills.Host
	if f.host == "" {
		host = skills.ThisMachine(found)
	} else if host, err = parseFile(a, f.host, skills.ParseHost); err != nil {
		return nil, err
	}
	host.Home, _ = os.UserHomeDir() // with no home, locations stay whole
	return skills.Select(found, host, limits), nil
}

func (f *inputFlags) skillRoots() ([]skills.Root, error) {
	var roots []skills.Root
	add := func(source, dir string) {
		roots = append(roots, skills.Root{Source: source, FS: os.DirFS(dir), Dir: text.Relative(dir), Location: filepath.ToSlash(dir)})
	}
	for _, given := range f.skills {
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
	if f.workspace == "" {
		return roots, nil
	}
	dir, err := folder("--workspace", f.workspace)
	for _, implied := range [][2]string{{"project", ".agents/skills"}, {"workspace", "skills"}} {
		if !slices.ContainsFunc(roots, func(root skills.Root) bool { return root.Source == implied[0] }) {
			add(implied[0], filepath.Join(dir, implied[1]))
		}
	}
	return roots, err
}

// watched returns the files and the folders of skills that the previewer follows.
func (f *inputFlags) watched(pack *builder.Pack) (files, skillFolders []string) {
	files = []string{f.host, f.snapshot, f.message}
	if dir, err := folder("", f.workspace); err == nil && pack.Workspace != nil {
		for _, name := range append([]string{cmp.Or(pack.Workspace.Notes, ".")}, pack.Workspace.Files...) {
			files = append(files, filepath.Join(dir, name))
		}
	}
	roots, _ := f.skillRoots() // loading has reported any error
	for _, root := range roots {
		skillFolders = append(skillFolders, root.Location)
	}
	return files, skillFolders
}
