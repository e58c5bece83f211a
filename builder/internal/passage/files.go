package passage

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/code"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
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
	for _, path := range found {
		t := mention.from(mention.node)
		t.use, t.guess = printed, (t.guess || !certain) && !slices.Contains(s.opened, path)
		if m := s.load(path); m != nil && s.named[m].rank() < t.rank() {
			s.named[m] = t
		}
	}
	if p := s.passages[mention.node]; p != nil && found != nil {
		p.role = silent
	}
}

// followData follows only the keys that the code looks up. Where it looks up none of a
// map's keys it may use them all, which at the top of a file is a guess.
func (s *Sources) followData(n *code.Node, t trail, top bool) {
	if n.Kind != code.Table {
		s.visit(n, t)
		return
	}
	used := slices.DeleteFunc(slices.Clone(n.Kids), func(entry *code.Node) bool { return !s.keys[entry.Name] })
	if len(used) == 0 {
		used, t.guess = n.Kids, t.guess || top
	}
	for _, entry := range used {
		s.followData(entry.Kids[0], t, false)
	}
}

// filesNamed returns the project's text files that a string may name.
func (s *Sources) filesNamed(n *code.Node) (found []string, certain bool) {
	last := n.Parts[len(n.Parts)-1].Text
	name := strings.TrimLeft(filepath.ToSlash(filepath.Clean(last)), "./")
	switch {
	case last == "" || len(last) > 200 || strings.ContainsAny(last, " \n") || len(n.Parts[len(n.Parts)-1].Spans) == 0:
		return nil, false
	case isProse(last) && (filepath.Ext(last) == last || strings.HasPrefix(filepath.Base(last), "*")):
		// The code makes up the name, so it may mean any file beside one that it has opened.
		return s.beside(func(path string) bool { return filepath.Ext(path) == filepath.Ext(last) }), false
	case !isProse(last):
		return s.beside(func(path string) bool { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) == name }), false
	}
	from := filepath.Join(s.workingDir, n.Parts[len(n.Parts)-1].SpanAt(0).From.File.Name)
	if near := filepath.Join(filepath.Dir(from), last); s.open(near) != nil {
		found = []string{near}
	} else {
		found = slices.DeleteFunc(slices.Clone(s.projectFiles()[filepath.Base(name)]), func(path string) bool { return !strings.HasSuffix(filepath.ToSlash(path), "/"+name) })
	}
	// README.md and its kin are more often named for the model's sake, or read from someone else's folder.
	stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	if stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) && !strings.Contains(stem, "PROMPT") || slices.Contains([]string{"package", "tsconfig"}, stem) {
		found = slices.DeleteFunc(found, func(path string) bool { return !slices.Contains(s.opened, path) })
	}
	return found, len(found) == 1
}

func (s *Sources) beside(wanted func(string) bool) (found []string) {
	for _, opened := range s.opened {
		for _, path := range s.projectFiles()[filepath.Dir(opened)] {
			if wanted(path) && !slices.Contains(found, path) && filepath.Dir(path) != s.root {
				found = append(found, path)
			}
		}
	}
	return found
}

// projectFiles lists the project's text files by their names, and again by their folders.
func (s *Sources) projectFiles() map[string][]string {
	if s.listing != nil {
		return s.listing
	}
	s.listing = map[string][]string{}
	seen := 0
	_ = filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed has none
		const most = 200_000
		switch seen++; {
		case seen > most:
			return fs.SkipAll
		case err == nil && entry.IsDir() && path != s.root && (paths.IsDependencies(entry.Name()) || slices.Contains([]string{".git", "dist", "build"}, entry.Name())):
			return fs.SkipDir
		case err == nil && !entry.IsDir() && isProse(path):
			s.listing[entry.Name()] = append(s.listing[entry.Name()], path)
			s.listing[filepath.Dir(path)] = append(s.listing[filepath.Dir(path)], path)
		}
		return nil
	})
	return s.listing
}
