package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// promptFiles is what a folder, given as FILE, stands for.
const promptFiles = "**/*.{md,markdown,txt,prompt}"

// Expand turns folders and globs into files. One that holds none is an
// error, so that a gate cannot pass on nothing.
func Expand(args []string) ([]string, error) {
	var files []string
	for _, arg := range args {
		var matches []string
		var err error
		switch {
		case arg == "":
			return nil, errors.New("a FILE argument is empty")
		case isFolder(arg):
			if matches, err = filesIn(arg); err == nil && len(matches) == 0 {
				err = errors.New("the folder holds no prompt.yaml and no .md, .markdown, .txt or .prompt files")
			}
		case !exists(arg) && strings.ContainsAny(arg, "*?[{"):
			matches, err = doublestar.FilepathGlob(arg, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
			if errors.Is(err, doublestar.ErrBadPattern) {
				err = errors.New("no such file, and no valid glob")
			} else if err == nil && len(matches) == 0 {
				err = errors.New("no files match")
			}
		default:
			matches = []string{arg}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
		slices.Sort(matches)
		files = append(files, matches...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		repeated := seen[filepath.Clean(file)]
		seen[filepath.Clean(file)] = true
		return repeated
	}), nil
}

func filesIn(dir string) ([]string, error) {
	names, err := doublestar.Glob(os.DirFS(dir), promptFiles, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
	var files []string
	for _, name := range names {
		if !strings.Contains("/"+name, "/.") && !strings.Contains("/"+name, "/node_modules/") {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files, err
}
