package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// Found are the files that some arguments stand for.
type Found struct {
	Files []string
	// LeftOut is the number of other files in the folders among them.
	LeftOut int
}

// Expand turns folders and globs into files. One that holds none is an
// error, so that a gate cannot pass on nothing.
func Expand(args []string) (Found, error) {
	var found Found
	for _, arg := range args {
		var matches []string
		var err error
		switch {
		case arg == "":
			return found, errors.New("a FILE argument is empty")
		case isFolder(arg):
			if matches, err = found.addFolder(arg); err == nil && len(matches) == 0 {
				err = errors.New("the folder holds no prompt.yaml and no .md, .markdown, .txt, .prompt or template files")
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
			return found, fmt.Errorf("%s: %w", arg, err)
		}
		slices.Sort(matches)
		found.Files = append(found.Files, matches...)
	}
	seen := map[string]bool{}
	found.Files = slices.DeleteFunc(found.Files, func(file string) bool {
		repeated := seen[filepath.Clean(file)]
		seen[filepath.Clean(file)] = true
		return repeated
	})
	return found, nil
}

func (f *Found) addFolder(dir string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		file := filepath.Join(dir, name)
		switch hidden := strings.HasPrefix(entry.Name(), "."); {
		case entry.IsDir() && (hidden || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.IsDir() && holdsPack(file) && isManifest(filepath.Join(file, builder.ManifestName)):
			return fmt.Errorf("%s is a pack, whose files are no finished prompts; check it with --pack, or list your prompts in %s and use --all", filepath.ToSlash(file), RepositoryName)
		case entry.IsDir() || hidden || entry.Type()&fs.ModeSymlink != 0 && isFolder(file):
		case slices.Contains([]string{".md", ".markdown", ".txt", ".prompt"}, filepath.Ext(name)):
			files = append(files, file)
		case (builder.IsTemplate(name) || filepath.Ext(name) == ".mdc") && holdsText(file):
			files = append(files, file)
		default:
			f.LeftOut++
		}
		return nil
	})
	return files, err
}

// holdsText keeps a template that nobody named from stopping a gate that passed without it.
func holdsText(path string) bool {
	file, err := new(Stdin).ReadText(path)
	return err == nil && strings.TrimSpace(file.Text) != ""
}

// isManifest tells ours from another tool's prompt.yaml.
func isManifest(path string) bool {
	root, err := parseFile(&Project{}, path, value.Parse)
	return err != nil || root.Get("version").Is(1) && root.Get("sections").Kind|root.Get("budgets").Kind|root.Get("toggles").Kind != value.Null
}
