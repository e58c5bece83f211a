package run

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/text"
)

// SourceFiles are the files that some prompts' text is written in: those that the user
// has named, and those that a builder's runs load or read. Close them when they are done with.
type SourceFiles struct {
	// Dir is the working directory of the prompts' code, and Env what is added to its environment.
	Dir string
	Env []string
	// Watch are globs for files that the user has named.
	Watch []string
	// Repository makes the repository's files the sources, as for a command that names none.
	Repository bool
	// Commands are those whose text is sought. A file that they name tells which of two builds has run.
	Commands []string

	// entry is the file of a --builder.
	entry    string
	once     sync.Once
	passages *find.Sources
	// root is the top of the project. Named are the files of Watch, or the repository's code and templates.
	root  string
	named []string
	// repository has all the files that were read for a command.
	repository []*find.RepositoryFile

	mu     sync.Mutex
	called string
	// paths are the files that runs have loaded or read, and folders those that they have listed.
	paths, folders []string
	seen           map[string]bool
	reader         *Runner
	closed         bool
	// stop ends the reading of the repository.
	stop context.CancelFunc
}

// Passages reads the named files, the first time that it is called.
func (f *SourceFiles) Passages() *find.Sources {
	f.once.Do(func() {
		dir := paths.Real(f.Dir)
		root := paths.Project(cmp.Or(f.entry, filepath.Join(dir, "x")))
		f.root, f.passages = root, find.NewSources(root, dir, f.readPython)
		if f.Repository {
			f.readRepository(root, dir)
		}
		for _, glob := range f.Watch {
			matches, _ := doublestar.FilepathGlob(glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // opening has checked it
			for i := range matches {
				matches[i] = paths.Real(matches[i])
			}
			f.named = append(f.named, matches...)
			f.passages.Add(slices.DeleteFunc(matches, find.IsOfPack), true)
		}
	})
	return f.passages
}

func (f *SourceFiles) readRepository(root, dir string) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	f.mu.Lock()
	if f.stop = stop; f.closed {
		stop()
	}
	f.mu.Unlock()
	var named []string
	for word := range strings.FieldsSeq(strings.Join(f.Commands, " ")) {
		named = append(named, filepath.Join(dir, strings.Trim(word, `"';&|()`)))
	}
	files := find.ReadRepository(ctx, root, dir)
	f.passages.UseRepository(files, named)
	f.repository = files
	for _, file := range files {
		if file.IsSource {
			f.named = append(f.named, file.Path)
		}
	}
	// Python takes a while to start. A failure shows when a file is read.
	isPython := func(file *find.RepositoryFile) bool { return paths.LanguageOf(file.Path) == paths.Python }
	if slices.ContainsFunc(files, isPython) {
		go f.readPython(filepath.Join(dir, "x.py"), &text.File{}) //nolint:errcheck // see above
	}
}

// Prepare reads the files ahead of Report, which waits for it. Call it in a goroutine as a command starts.
func (f *SourceFiles) Prepare() { f.Passages() }

// Report finds where the text of some runs is written, and what they reach between them.
func (f *SourceFiles) Report(runs ...*reach.Run) *reach.Report {
	report := f.Passages().Report(runs...)
	if f.Repository {
		f.remember(placedIn(paths.Real(f.Dir), runs))
	}
	report.Net = f.net(report, runs)
	return report
}

// placedIn returns the files in which some of the runs' text is written.
func placedIn(dir string, runs []*reach.Run) []string {
	files := map[*text.File]bool{nil: true}
	var found []string
	for _, run := range runs {
		for _, span := range run.Spans {
			if file := span.From.File; !files[file] {
				files[file], found = true, append(found, filepath.Join(dir, file.Name))
			}
		}
	}
	return found
}

// Paths returns the files that a builder has imported or read so far, but for those of installed packages.
// Of a repository, it returns those in which text has been placed.
func (f *SourceFiles) Paths() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.paths)
}

// Close ends the reading of the files, and Python's parser if it was started.
func (f *SourceFiles) Close() {
	f.mu.Lock()
	reader := f.reader
	if f.closed = true; f.stop != nil {
		f.stop()
	}
	f.mu.Unlock()
	if reader != nil {
		reader.Close()
	}
}

// note takes the files that a run has loaded or read.
func (f *SourceFiles) note(files []string) {
	if added := f.remember(files); added != nil {
		f.Passages().Add(added, false)
	}
}

func (f *SourceFiles) remember(files []string) (added []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seen == nil {
		f.seen = map[string]bool{}
	}
	for _, file := range files {
		if f.seen[file] || !filepath.IsAbs(file) || paths.IsDependencies(file) {
			continue
		}
		f.seen[file], file = true, paths.Real(file)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && !slices.Contains(f.paths, file) {
			added, f.paths = append(added, file), append(f.paths, file)
		} else if err == nil && info.IsDir() {
			f.folders = append(f.folders, file)
		}
	}
	return added
}

// readPython asks the project's own Python, which knows its version's syntax and its imports.
func (f *SourceFiles) readPython(path string, file *text.File) (*code.PythonTree, error) {
	reader, err := f.pythonReader(cmp.Or(f.entry, path))
	if err != nil {
		return nil, err
	}
	line, _ := json.Marshal([]string{path, file.Text}) // strings always encode
	answer, err := reader.workers.ask(context.Background(), question{line: append(line, '\n')})
	if err != nil {
		return nil, err
	}
	var tree code.PythonTree
	return &tree, json.Unmarshal([]byte(answer.Output.Text), &tree)
}

func (f *SourceFiles) pythonReader(near string) (*Runner, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.reader != nil {
		return f.reader, nil
	}
	if f.closed {
		return nil, os.ErrClosed
	}
	setUp := func(*Runner) ([]byte, error) {
		line, err := json.Marshal(setUpLine{Roots: pythonRoots(near)})
		return append(line, '\n'), err
	}
	launch, err := launcher{name: "Python's parser", setUp: setUp}.python(near, "reader")
	if err == nil {
		f.reader = newRunner("--builder", launch, 5*time.Minute, true)
		f.reader.Dir, f.reader.Env = f.Dir, f.Env
	}
	return f.reader, err
}
