package run

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/reach/wide"
)

// net returns the wide net over the source files of some runs that are placed.
func (f *SourceFiles) net(report *reach.Report, runs []*reach.Run) reach.Net {
	return wide.New(wide.Sources{
		Paths:        func() []string { return f.all(report) },
		Open:         f.Passages().Open,
		ReadPython:   f.readPython,
		PrintsPrompt: f.entry == "" && f.Commands == nil,
	}, runs)
}

// all lists the source files, some of them twice.
func (f *SourceFiles) all(report *reach.Report) []string {
	files := slices.Concat(f.named, slices.DeleteFunc(f.Paths(), f.isForeign), f.mentioned())
	f.mu.Lock()
	folders := slices.Clone(f.folders)
	f.mu.Unlock()
	for _, folder := range folders {
		if folder == f.root || f.isForeign(folder) {
			continue
		}
		for _, file := range find.ReadRepository(context.Background(), folder, folder) {
			files = append(files, file.Path)
		}
	}
	// The finder also knows the files that a branch would load, if a run took it.
	dir := paths.Real(f.Dir)
	for _, passage := range report.Passages {
		files = append(files, filepath.Join(dir, passage.At.File.Name))
	}
	return slices.DeleteFunc(slices.Compact(files), find.IsOfPack)
}

// mentioned returns the repository's texts whose names end a string in code that holds some of a prompt,
// since a branch that did not run may read them. A README and its kin are named for other reasons.
func (f *SourceFiles) mentioned() (files []string) {
	placed, names := f.Paths(), map[string]bool{}
	for _, file := range f.repository {
		if file.IsSource && slices.Contains(placed, file.Path) {
			for _, name := range namesEndingStrings(file.Text) {
				names[name] = true
			}
		}
	}
	for _, file := range f.repository {
		name := filepath.Base(file.Path)
		stem := strings.TrimSuffix(name, filepath.Ext(name))
		isAboutProject := stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) || name == "package.json"
		if names[name] && paths.IsProse(name) && !isAboutProject {
			files = append(files, file.Path)
		}
	}
	return files
}

func namesEndingStrings(code string) (names []string) {
	for piece := range strings.FieldsFuncSeq(code, func(r rune) bool { return r == '"' || r == '\'' || r == '`' }) {
		if name := piece[strings.LastIndexAny(piece, `/\`)+1:]; strings.Contains(name, ".") {
			names = append(names, name)
		}
	}
	return names
}

func (f *SourceFiles) isForeign(path string) bool {
	below, inProject := paths.Within(f.root, path)
	return !inProject || strings.Contains(below, "site-packages")
}
