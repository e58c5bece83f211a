package project

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Watched returns the files and the globs that can change what a source shows.
func (p *Project) Watched(source builder.Source) (files, globs []string) {
	files, globs = []string{p.File, p.Params, p.History, p.Host, p.Snapshot, p.Message}, slices.Clone(p.Watch)
	files = slices.Concat(files, []string{p.BuilderFile()}, SourcePaths(source), p.Tools)
	for _, file := range cmp.Or(source.Imports, &builder.Imports{}).Files {
		files = append(files, file.Name)
	}
	pack := source.Pack
	for i, file := range pack.Files {
		files = append(files, file.Name)
		// A new file beside the texts may be a stray, but a program may write there too.
		if i > 0 && text.OnDisk(file.Name) && !p.RunsCode() {
			globs = append(globs, Literal(path.Dir(file.Name))+"/*"+path.Ext(file.Name))
		}
	}
	if dir, err := folder("", p.Workspace); err == nil && pack.Workspace != nil {
		for _, name := range append([]string{cmp.Or(pack.Workspace.Notes, ".")}, pack.Workspace.Files...) {
			files = append(files, filepath.Join(dir, name))
		}
	}
	for _, file := range pack.Inputs.Files {
		files = append(files, file.Source.Name)
	}
	roots, _ := p.skillRoots() // opening has reported any error
	for _, root := range roots {
		globs = append(globs, Literal(root.Location)+"/*/SKILL.md")
	}
	if snapshot := pack.Inputs.Skills; snapshot != nil && len(roots) == 0 {
		for _, skill := range snapshot.Skills { // the pack's own samples
			files = append(files, skill.At.File.Name)
		}
	}
	return slices.DeleteFunc(files, func(name string) bool { return name == "-" || !text.OnDisk(name) }), globs
}

// SourcePaths returns the source files that a source is known to have so far.
func SourcePaths(source builder.Source) []string {
	if source.Files == nil {
		return nil
	}
	return source.Files.Paths()
}

// SavedSince returns a source file that has changed since a run of the commands, or "". A file of --watch
// that holds none of the requests' text counts only from the run's end, since the command may write it.
func (p *Project) SavedSince(source builder.Source, started, ended time.Time) string {
	for _, file := range SourcePaths(source) {
		if changedAfter(file, started) {
			return text.Relative(file)
		}
	}
	for _, glob := range p.Watch {
		files, _ := doublestar.FilepathGlob(glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // opening has checked it
		for _, file := range files {
			if changedAfter(file, ended) {
				return text.Relative(paths.Real(file))
			}
		}
	}
	return ""
}

// changedAfter passes over a time in the future, which no run could ever catch up with.
func changedAfter(file string, moment time.Time) bool {
	info, err := os.Stat(file)
	return err != nil || info.ModTime().After(moment) && !info.ModTime().After(time.Now())
}

// CodeBeside returns the glob for all source code in or below a file's folder.
func CodeBeside(file string) string { return Literal(filepath.Dir(file)) + "/**/" + paths.CodeGlob() }

// Literal returns the glob for just one path.
func Literal(name string) string {
	name, _ = filepath.Abs(name)
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(filepath.ToSlash(name))
}
