package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// builtinPrefix names a built-in pack where a folder has the same name.
const builtinPrefix = "builtin:"

// LoadPack loads the pack that is named, or else the nearest, or else the built-in one.
func (p *Project) LoadPack() (*builder.Pack, error) {
	name := p.Pack
	if name == "" {
		var err error
		if name, err = searchPack(p.Gating); err != nil {
			return nil, err
		}
	}
	if p.Pack == "" && p.Run != nil && strings.HasPrefix(name, builtinPrefix) {
		name = builtinPrefix + builder.Plain // the default pack describes a builder's params
	}
	return openPack(name)
}

func openPack(name string) (*builder.Pack, error) {
	builtin, forced := strings.CutPrefix(name, builtinPrefix)
	_, statErr := os.Stat(name)
	switch isBuiltin := slices.Contains(builder.Builtins(), name); {
	case isBuiltin && isFolder(name):
		return nil, fmt.Errorf("--pack %s is both a built-in pack and a folder here; write ./%[1]s for the folder, or %s%[1]s", name, builtinPrefix)
	case isBuiltin || forced || name == builder.Plain && !holdsPack(name):
		return builder.Builtin(builtin)
	case errors.Is(statErr, fs.ErrNotExist) && !strings.ContainsAny(name, `/\`):
		return nil, fmt.Errorf("--pack: there is no such folder, and %s", text.Unknown("built-in pack", name, append(builder.Builtins(), builder.Plain)))
	case filepath.Base(name) == builder.ManifestName:
		return builder.Load(filepath.Dir(name))
	}
	return builder.Load(name)
}

// nearest returns the folder that has a file, from here up to the git root. If none has, it is that root, or here.
func nearest(name string) (dir string, found bool) {
	here, _ := os.Getwd() // reading a file tells of a folder that is gone
	for dir := range paths.Upward(here) {
		if found = exists(filepath.Join(dir, name)); found || exists(filepath.Join(dir, ".git")) {
			return dir, found
		}
	}
	return here, false
}

// searchPack finds the nearest prompt.yaml.
func searchPack(gating bool) (string, error) {
	if _, err := os.Getwd(); err != nil {
		return "", err
	}
	if dir, found := nearest(builder.ManifestName); found {
		return dir, nil
	}
	if gating {
		if below := packBelow(".", 2); below != "" {
			return "", fmt.Errorf("there is no %s here or above, but there is %s; check it with --pack ./%s",
				builder.ManifestName, filepath.ToSlash(filepath.Join(below, builder.ManifestName)), filepath.ToSlash(below))
		}
		if _, listed := RepositoryDir(); listed {
			return "", fmt.Errorf("there is no %s here or above, but there is a %s; check its prompts with --all", builder.ManifestName, RepositoryName)
		}
		if exists("prompt.yml") {
			return "", fmt.Errorf("prompt.yml is no manifest; name it %s", builder.ManifestName)
		}
	}
	return builtinPrefix + builder.Builtins()[0], nil
}

// Overlooked returns a remark if a pack is the built-in one for want of a name, while the user's own is nearby.
func (p *Project) Overlooked(pack *builder.Pack) string {
	if p.Pack != "" || pack.Dir != "" || p.File != "" {
		return ""
	}
	if below := packBelow(".", 2); below != "" {
		return fmt.Sprintf("this is the built-in pack %s; for yours, add --pack ./%s", pack.Name, filepath.ToSlash(below))
	}
	if _, listed := RepositoryDir(); listed {
		return fmt.Sprintf("this is the built-in pack %s; for yours, add --prompt NAME or --all", pack.Name)
	}
	return ""
}

func packBelow(dir string, levels int) string {
	entries, _ := os.ReadDir(dir) // what cannot be listed holds no pack of ours
	for _, entry := range entries {
		below := filepath.Join(dir, entry.Name())
		if !entry.IsDir() || slices.Contains([]string{"testdata", ".git", "node_modules"}, entry.Name()) {
			continue
		}
		if holdsPack(below) {
			return below
		}
		if levels > 1 {
			if found := packBelow(below, levels-1); found != "" {
				return found
			}
		}
	}
	return ""
}

// TakePack treats a prompt.yaml, or its folder, among the arguments as --pack, and
// returns the other arguments.
func (p *Project) TakePack(args []string) ([]string, error) {
	var files []string
	for _, arg := range args {
		dir := arg
		if filepath.Base(arg) == builder.ManifestName {
			dir = filepath.Dir(arg)
		} else if arg == "" || !isFolder(arg) || !holdsPack(arg) {
			files = append(files, arg)
			continue
		}
		if p.Pack != "" && text.Relative(p.Pack) != text.Relative(dir) {
			return nil, fmt.Errorf("%s is a pack, and so is %s; give one pack at a time, or list them in %s and use --all", arg, p.Pack, RepositoryName)
		}
		p.Pack = "./" + text.Relative(dir)
		if filepath.IsAbs(dir) {
			p.Pack = dir
		}
	}
	return files, nil
}

func holdsPack(dir string) bool { return exists(filepath.Join(dir, builder.ManifestName)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
