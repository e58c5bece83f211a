package skills

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	fileName = "SKILL.md"
	// deepest is how many folders below a skill are searched.
	deepest = 32
)

// Discover reads the skills of the roots as the host finds them: the weakest source
// first, and folders by name. A bad skill is listed with its fault, and hides no other.
// A root that does not exist has no skills.
func Discover(roots []Root, limits Limits) ([]Skill, error) {
	roots = slices.Clone(roots)
	slices.SortStableFunc(roots, func(a, b Root) int { return slices.Index(Sources(), a.Source) - slices.Index(Sources(), b.Source) })
	var found []Skill
	for _, root := range roots {
		if !slices.Contains(Sources(), root.Source) {
			return nil, errors.New(text.Unknown("skill source", root.Source, Sources()))
		}
		if _, err := fs.ReadDir(root.FS, "."); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", root.Dir, err)
		}
		s := search{root: root, limits: limits}
		s.source()
		found = append(found, s.found...)
	}
	return found, nil
}

// A search goes through one root.
type search struct {
	root   Root
	limits Limits
	found  []Skill
	// linked are the folders that a link has led to from the skill at hand, so that a loop ends.
	linked []fs.FileInfo
}

func (s *search) source() {
	base := "."
	if slices.ContainsFunc(s.folders("skills"), s.holdsSkill) { // a checkout of a collection
		base = "skills"
	}
	if s.holdsSkill(base) {
		s.skillFolder(base)
		return
	}
	for i, folder := range s.folders(base) {
		switch {
		case !s.holdsSkill(folder):
		case s.limits.MaxFolders > 0 && i >= s.limits.MaxFolders:
			skill := s.skillAt(path.Join(folder, fileName))
			skill.leaveOut(Dropped, fmt.Sprintf("it is past the limit of %s folders in one source", text.Number(s.limits.MaxFolders)))
			s.found = append(s.found, skill)
		default:
			s.skillFolder(folder)
		}
	}
}

func (s *search) holdsSkill(folder string) bool {
	_, err := fs.Stat(s.root.FS, path.Join(folder, fileName))
	return !errors.Is(err, fs.ErrNotExist) // one that cannot be read is listed with its fault
}

// entries passes over what the host does, and over a folder that cannot be read.
func (s *search) entries(folder string) []fs.DirEntry {
	entries, _ := fs.ReadDir(s.root.FS, folder)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"
	})
}

func (s *search) folders(parent string) (folders []string) {
	for _, entry := range s.entries(parent) {
		if name := path.Join(parent, entry.Name()); entry.IsDir() || s.linkedFolder(name, entry) != nil {
			folders = append(folders, name)
		}
	}
	return folders
}

// linkedFolder returns the folder that an entry links to, or nil.
func (s *search) linkedFolder(name string, entry fs.DirEntry) fs.FileInfo {
	if entry.Type()&fs.ModeSymlink == 0 {
		return nil
	}
	if info, err := fs.Stat(s.root.FS, name); err == nil && info.IsDir() {
		return info
	}
	return nil
}

// skillFolder reads a SKILL.md, the Markdown files beside it, and each SKILL.md below it.
func (s *search) skillFolder(folder string) {
	own, _ := s.read(path.Join(folder, fileName), s.limits.MaxFileBytes)
	if own.Status == Dropped { // and the whole folder with it
		s.found = append(s.found, own)
		return
	}
	s.linked = nil
	entries := s.entries(folder)
	if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == fileName }) {
		s.found = append(s.found, own) // the folder cannot be listed, or names ignore case
		return
	}
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case entry.Name() == fileName:
			s.found = append(s.found, own)
		case strings.HasSuffix(name, ".md") && !entry.IsDir():
			// Most are plain notes, and are no faulty skills.
			if skill, ok := s.read(name, text.MaxSize); ok && skill.Status != Invalid && skill.Status != Dropped {
				s.found = append(s.found, skill)
			}
		default:
			s.descend(name, entry, 1)
		}
	}
}

func (s *search) descend(name string, entry fs.DirEntry, depth int) {
	if target := s.linkedFolder(name, entry); target != nil {
		if slices.ContainsFunc(s.linked, func(seen fs.FileInfo) bool { return os.SameFile(seen, target) }) || s.isAbove(name, target) {
			return
		}
		s.linked = append(s.linked, target)
	} else if !entry.IsDir() {
		return
	}
	for _, inner := range s.entries(name) {
		if inner.Name() == fileName && !inner.IsDir() {
			if skill, ok := s.read(path.Join(name, fileName), text.MaxSize); ok {
				s.found = append(s.found, skill)
			}
		} else if depth < deepest {
			s.descend(path.Join(name, inner.Name()), inner, depth+1)
		}
	}
}

// isAbove reports whether a link leads back to a folder on its own path.
func (s *search) isAbove(link string, target fs.FileInfo) bool {
	for link != "." {
		link = path.Dir(link)
		if info, err := fs.Stat(s.root.FS, link); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

func (s *search) skillAt(name string) Skill {
	skill := Skill{Source: s.root.Source, File: path.Join(s.root.Dir, name), Location: path.Join(s.root.Location, name), Status: Included}
	skill.Name, skill.At = path.Base(path.Dir(skill.Location)), (&text.File{Name: skill.File}).At(0)
	return skill
}

func (s *search) read(name string, maxBytes int) (Skill, bool) {
	skill := s.skillAt(name)
	file, err := text.ReadFS(s.root.FS, name, skill.File, maxBytes)
	if err == nil {
		err = skill.parse(file)
	}
	switch fault, placed := errors.AsType[*text.Error](err); {
	case errors.Is(err, fs.ErrNotExist):
		return skill, false
	case errors.Is(err, text.ErrTooLarge):
		skill.leaveOut(Dropped, fmt.Sprintf("its file is over the limit of %s bytes", text.Number(maxBytes)))
	case placed:
		skill.At = fault.At
		skill.leaveOut(Invalid, fmt.Sprintf("line %d: %s", fault.At.Line(), fault.Cause))
	case err != nil:
		skill.leaveOut(Invalid, strings.TrimPrefix(err.Error(), skill.File+": "))
	}
	return skill, true
}
