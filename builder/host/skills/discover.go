package skills

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const fileName = "SKILL.md"

// Discover reads every <folder>/SKILL.md of the roots: the weakest source first,
// and folders by name. A bad skill is listed with its fault, and hides no other.
// A root that does not exist has no skills.
func Discover(roots []Root, limits Limits) ([]Skill, error) {
	roots = slices.Clone(roots)
	slices.SortStableFunc(roots, func(a, b Root) int { return slices.Index(Sources(), a.Source) - slices.Index(Sources(), b.Source) })
	var found []Skill
	for _, root := range roots {
		if !slices.Contains(Sources(), root.Source) {
			return nil, errors.New(text.Unknown("skill source", root.Source, Sources()))
		}
		entries, err := fs.ReadDir(root.FS, ".")
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", root.Dir, err)
		}
		found = slices.Grow(found, len(entries))
		for _, entry := range entries {
			if !isSkillFolder(root.FS, entry) {
				continue
			}
			if skill, ok := read(root, entry.Name(), limits); ok {
				found = append(found, skill)
			}
		}
	}
	return found, nil
}

// Nothing is searched below a skill's folder, so a symlink loop leads nowhere.
func isSkillFolder(fsys fs.FS, entry fs.DirEntry) bool {
	if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
		return false
	}
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(fsys, entry.Name())
	return err == nil && info.IsDir()
}

func read(root Root, folder string, limits Limits) (Skill, bool) {
	name := path.Join(folder, fileName)
	skill := Skill{Name: folder, Source: root.Source, File: path.Join(root.Dir, name), Location: path.Join(root.Location, name), Status: Included}
	skill.At = (&text.File{Name: skill.File}).At(0)
	file, err := text.ReadFS(root.FS, name, skill.File, limits.MaxFileBytes)
	if err == nil {
		err = skill.parse(file)
	}
	switch fault, placed := errors.AsType[*text.Error](err); {
	case errors.Is(err, fs.ErrNotExist):
		return skill, false
	case errors.Is(err, text.ErrTooLarge):
		skill.leaveOut(Dropped, fmt.Sprintf("its file is over the limit of %s bytes", text.Number(limits.MaxFileBytes)))
	case placed:
		skill.At = fault.At
		skill.leaveOut(Invalid, fmt.Sprintf("line %d: %s", fault.At.Line(), fault.Cause))
	case err != nil:
		skill.leaveOut(Invalid, strings.TrimPrefix(err.Error(), skill.File+": "))
	}
	return skill, true
}
