package find

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/gitcmd"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A RepositoryFile is a file of the project that has been read, but not parsed.
type RepositoryFile struct {
	// Path is absolute.
	Path, Text string
	// IsSource is true for code and templates. Any other file is a source only if a run shows its text.
	IsSource bool
	// name is the path from the working directory, or else from the root. It starts with a slash.
	name   string
	digest match.Digest
}

// ReadRepository reads the files below root in which a command's text may be written, in the order of their paths.
// It returns what it has so far once the context ends.
func ReadRepository(ctx context.Context, root, workingDir string) []*RepositoryFile {
	listed := listFiles(ctx, root)
	files := make([]*RepositoryFile, len(listed))
	lanes.Each(len(listed), func(i int) {
		// The folders above the command's own say nothing of its files, as when it is an example among tests.
		name, isBelow := paths.Within(workingDir, listed[i])
		if !isBelow {
			name, _ = paths.Within(root, listed[i])
		}
		if name = "/" + filepath.ToSlash(name); ctx.Err() == nil && !isLeftOut(name) && !IsOfPack(listed[i]) {
			files[i] = readRepositoryFile(listed[i], name)
		}
	})
	return slices.DeleteFunc(files, func(file *RepositoryFile) bool { return file == nil })
}

// listFiles asks git for the files that it does not ignore, and walks a folder that is no repository.
func listFiles(ctx context.Context, dir string) (files []string) {
	args := []string{"-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard"}
	for _, folder := range paths.Dependencies {
		args = append(args, "--exclude="+folder)
	}
	out, err := gitcmd.Output(ctx, dir, nil, args...)
	if err != nil {
		return walkFiles(ctx, dir)
	}
	names := strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		file := filepath.Join(dir, name)
		if _, err := os.Lstat(filepath.Join(file, ".git")); err != nil {
			files = append(files, file)
		} else if info, err := os.Lstat(file); err == nil && info.IsDir() && !isLeftOut(name+"/") {
			files = append(files, listFiles(ctx, file)...) // a submodule
		}
	}
	return files
}

func walkFiles(ctx context.Context, dir string) (files []string) {
	const most = 50_000 // a folder with more is no project, but perhaps a home
	// What cannot be listed has no files.
	_ = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case len(files) == most || ctx.Err() != nil:
			return fs.SkipAll
		case err != nil:
			return fs.SkipDir
		case file == dir:
		case !entry.IsDir():
			files = append(files, file)
		case strings.HasPrefix(entry.Name(), ".") || isLeftOut(entry.Name()+"/"):
			return fs.SkipDir
		}
		return nil
	})
	return files
}

var (
	foreignFolders = strings.Fields("vendor third_party test tests __tests__ __mocks__ __snapshots__ testdata __pycache__")
	testName       = text.LazyRegexp(`\.(?:test|spec)\.\w+$|_(?:test|spec)\.(?:go|py|rb|exs)$|^(?:test_.*|conftest|tests)\.py$`)
	// neverRuns are the files that only describe others, and those that hold no text.
	neverRuns = text.LazyRegexp(`(?i)\.d\.[cm]?ts$|-lock\.\w+$|` +
		`\.(?:map|pyi|snap|lock|sum|log|tsbuildinfo|png|jpe?g|gif|webp|svg|ico|woff2?|ttf|mp[34]|pdf|zip|gz|wasm)$`)
)

// isLeftOut tells tests, other people's code and a build's by-products, given a path with slashes.
func isLeftOut(name string) bool {
	dir, base := path.Split(name)
	isForeign := func(folder string) bool { return slices.Contains(foreignFolders, folder) }
	return paths.IsDependencies(dir) || slices.ContainsFunc(strings.Split(dir, "/"), isForeign) ||
		testName().MatchString(base) || neverRuns().MatchString(base)
}

const manifestName = "prompt.yaml"

// IsOfPack tells the files that promptscope writes, which repeat the prompt. A pack's folder may hold code as well.
func IsOfPack(file string) bool {
	name := filepath.Base(file)
	isBeside := name == "unseen.txt" || strings.HasSuffix(name, ".schema.json")
	return name == manifestName || name == "promptscope.yaml" || isBeside && isFile(filepath.Join(filepath.Dir(file), manifestName))
}

// readRepositoryFile returns nil for a link, and for a file that is no text or too large for its kind.
func readRepositoryFile(file, name string) *RepositoryFile {
	isSource, most := paths.IsCode(file) || paths.IsTemplate(file), int64(1<<20)
	if isSource {
		most = 32 << 20
	}
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > most {
		return nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil
	}
	decoded, err := text.Decode(file, data)
	if err != nil {
		return nil
	}
	digest := match.NewDigest(decoded.Text)
	return &RepositoryFile{Path: file, Text: decoded.Text, IsSource: isSource, name: name, digest: digest}
}
