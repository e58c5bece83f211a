package find

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
)

// followFiles reads the text files that the code names or has opened, and those that they include.
func (s *Sources) followFiles() {
	for followed := 0; ; {
		for ; followed < len(s.mentions); followed++ {
			s.followMention(s.mentions[followed])
		}
		for _, path := range s.opened {
			if m := s.load(path); m != nil && s.named[m].use == 0 {
				s.named[m] = trail{use: printed}
			}
		}
		for _, m := range s.loaded {
			if t, ok := s.named[m]; ok {
				t.guess = t.guess || isManifest(m.Path) // code reads its version, and may know another "description"
				s.followData(m.Body, t, true)
			}
		}
		if followed == len(s.mentions) {
			return
		}
	}
}

func (s *Sources) followMention(mention waiting) {
	found, certain := s.filesNamed(mention.node)
	s.filesOf[mention.node] = found
	for _, path := range found {
		t := mention.from(mention.node)
		t.use, t.guess = printed, (t.guess || !certain) && !slices.Contains(s.opened, path)
		if m := s.load(path); m != nil && s.named[m].rank() < t.rank() {
			s.named[m] = t
		}
	}
	if p := s.passages[mention.node]; p != nil && found != nil {
		p.Role = match.Silent
	}
}

// followData follows only the keys that the code looks up. Where it looks up none of a
// map's keys, or computes one, it may use them all, which at the top of a file is a guess.
func (s *Sources) followData(n *code.Node, t trail, top bool) {
	if n.Kind != code.Table {
		s.visit(n, t)
		return
	}
	var owners []string
	for _, entry := range n.Kids {
		owners = append(owners, s.keys[entry.Name]...)
	}
	isComputed := func(owner string) bool { return owner != "" && s.computed[owner] }
	open := owners == nil || slices.ContainsFunc(owners, isComputed)
	for _, entry := range n.Kids {
		if own, named := t, s.keys[entry.Name] != nil; named || open {
			own.guess = t.guess || !named && (top || owners != nil)
			s.note(entry, trail{use: tested})
			s.followData(entry.Kids[0], own, false)
		}
	}
}

// filesNamed returns the project's text files that a string may name.
func (s *Sources) filesNamed(n *code.Node) (found []string, certain bool) {
	last := n.Parts[len(n.Parts)-1].Text
	switch {
	case last == "" || len(last) > 200 || strings.ContainsAny(last, " \n") || len(n.Parts[len(n.Parts)-1].Spans) == 0:
		return nil, false
	case nameMask(n) != "":
		return s.filesLike(n)
	case !paths.IsProse(last):
		return s.beside(func(path string) bool { return stemOf(path) == plainPath(last) }), false
	}
	found = s.filesCalled(last, n)
	return found, len(found) == 1
}

// filesCalled returns the file at a path from the source of a string, or else any whose path ends so.
func (s *Sources) filesCalled(last string, n *code.Node) (found []string) {
	name := plainPath(last)
	from := filepath.Join(s.workingDir, n.Parts[len(n.Parts)-1].SpanAt(0).From.File.Name)
	if near := filepath.Join(filepath.Dir(from), last); isFile(near) {
		found = []string{near}
	} else {
		endsSo := func(path string) bool { return strings.HasSuffix(filepath.ToSlash(path), "/"+name) }
		found = those(s.projectFiles().byName[filepath.Base(name)], endsSo)
	}
	// README.md and its kin are more often named for the model's sake, or read from someone else's folder.
	stem := stemOf(name)
	isForPeople := stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) && !strings.Contains(stem, "PROMPT")
	if n.Name != code.Embedded && (isForPeople || isManifest(name)) {
		found = slices.DeleteFunc(found, func(path string) bool { return !slices.Contains(s.opened, path) })
	}
	return found
}

func isManifest(path string) bool {
	return slices.Contains([]string{"package", "tsconfig", "pyproject", "Cargo"}, stemOf(path))
}

func plainPath(path string) string {
	return strings.TrimLeft(filepath.ToSlash(filepath.Clean(path)), "./")
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (s *Sources) beside(wanted func(string) bool) (found []string) {
	for _, opened := range s.opened {
		dir := filepath.Dir(opened)
		for _, path := range s.projectFiles().byFolder[filepath.Base(dir)] {
			if filepath.Dir(path) == dir && dir != s.root && wanted(path) && !slices.Contains(found, path) {
				found = append(found, path)
			}
		}
	}
	return found
}

// A listing has the project's text files by their names, and by the names of their folders.
type listing struct{ byName, byFolder map[string][]string }

func (s *Sources) projectFiles() *listing {
	if s.listing != nil {
		return s.listing
	}
	s.listing = &listing{map[string][]string{}, map[string][]string{}}
	isSkipped := func(folder string) bool {
		return paths.IsDependencies(folder) || folder == ".git" || folder == "dist" || folder == "build"
	}
	seen := 0
	_ = filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed has none
		const most = 200_000
		switch seen++; {
		case seen > most:
			return fs.SkipAll
		case err == nil && entry.IsDir() && path != s.root && isSkipped(entry.Name()):
			return fs.SkipDir
		case err == nil && !entry.IsDir() && paths.IsProse(path):
			folder := filepath.Base(filepath.Dir(path))
			s.listing.byName[entry.Name()] = append(s.listing.byName[entry.Name()], path)
			s.listing.byFolder[folder] = append(s.listing.byFolder[folder], path)
		}
		return nil
	})
	return s.listing
}
