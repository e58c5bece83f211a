package project

import (
	"cmp"
	"context"
	_ "embed" // the script
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file keeps the base's builder from the work tree's sources. If it read those, both
// sides would look the same.

// borrowDependencies links the work tree's installed dependencies into a temporary copy.
// With a command, whose imports cannot be seen, it refuses a link back to the work tree.
func (c *checkout) borrowDependencies(command string) error {
	if c.scratch == nil {
		return nil // the user's folder is not ours to change
	}
	var borrowed []string
	err := filepath.WalkDir(c.dir, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		relative, _ := paths.Within(c.dir, dir)
		for _, name := range paths.Dependencies {
			if isFolder(filepath.Join(c.workTree, relative, name)) && !exists(filepath.Join(dir, name)) {
				borrowed = append(borrowed, filepath.Join(relative, name))
			}
		}
		return nil
	})
	for _, folder := range borrowed {
		theirs := filepath.Join(c.workTree, folder)
		err = cmp.Or(err, os.Symlink(theirs, filepath.Join(c.dir, folder)))
		packages, _ := doublestar.Glob(os.DirFS(theirs), "{*,@*/*}") // the pattern is valid
		for _, name := range packages {
			if link := filepath.Join(theirs, name); command != "" && c.isOwnSource(link) {
				err = cmp.Or(err, readsWorkTree(paths.Real(link), "through the link "+text.Relative(link)))
			}
		}
	}
	return err
}

// isOwnSource reports whether a path is in the work tree, and is no dependency.
func (c *checkout) isOwnSource(path string) bool {
	relative, ok := paths.Within(c.workTree, paths.Real(path))
	_, inBase := paths.Within(c.dir, paths.Real(path))
	_, baseIsAbove := paths.Within(c.dir, c.workTree)
	return ok && (!inBase || baseIsAbove) && !paths.IsDependencies(relative)
}

func readsWorkTree(path, how string) error {
	return fmt.Errorf("the base's builder would read the work tree's own %s, %s, and so hide the change; give a second checkout with its own dependencies as BASE",
		text.Relative(path), how)
}

// taskRunners need no argument to run the code of the folder that they are started in.
var taskRunners = strings.Fields("pytest tox nox jest vitest make just task rake rspec")

// checkCommand refuses a command that would run the same code on both sides.
func (c *checkout) checkCommand(command string) error {
	wd, _ := os.Getwd()
	words := strings.FieldsFunc(strings.ReplaceAll(command, wd, strings.ReplaceAll(wd, " ", "\x00")), func(r rune) bool { // keep its name whole
		return unicode.IsSpace(r) || strings.ContainsRune(`"'=,;:()<>|&`, r)
	})
	for _, word := range words {
		if word = strings.ReplaceAll(word, "\x00", " "); filepath.IsAbs(word) && exists(word) && c.isOwnSource(word) {
			return readsWorkTree(word, "which the command names by its absolute path")
		}
	}
	if len(words) == 0 || strings.ContainsAny(words[0], `/\`) {
		return nil
	}
	found, _ := exec.LookPath(words[0]) // it may be the shell's own word
	folder := filepath.Dir(found)
	switch {
	case found == "", slices.Contains(taskRunners, words[0]):
	case c.isOwnSource(folder): // PATH is turned to the base's
		if own, _ := c.locate(found); !exists(own) {
			return readsWorkTree(found, "which is found on PATH and is not in the base")
		}
	case c.isOwnSource(found):
		return readsWorkTree(paths.Real(found), "which is found on PATH")
	case !slices.ContainsFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") }) && !paths.IsDependencies(found):
		return fmt.Errorf("%s is found on PATH, so both sides would run today's, and hide the change; name it by a path in the repository", words[0])
	}
	return nil
}

//go:embed import_paths.py
var importPaths string

// environment turns every search path that leads into the work tree to the base. That
// takes in an editable Python install.
func (c *checkout) environment(ctx context.Context, builderFile string) (env []string) {
	turned := func(dirs []string, keepOthers bool) (all []string) {
		for _, dir := range dirs {
			if relative, _ := paths.Within(c.workTree, paths.Real(dir)); filepath.IsAbs(dir) && c.isOwnSource(dir) {
				all = append(all, filepath.Join(c.dir, relative))
			} else if keepOthers {
				all = append(all, dir)
			}
		}
		return all
	}
	var installed []string
	python := ""
	if builderFile == "" || paths.LanguageOf(builderFile) == paths.Python { // looking may start Poetry
		python = run.Python(cmp.Or(builderFile, filepath.Join(paths.Real("."), "x")))
	}
	if python != "" {
		listed, _ := exec.CommandContext(ctx, python, "-B", "-c", importPaths).Output() // a Python that fails imports nothing
		installed = turned(strings.Split(strings.TrimSpace(string(listed)), "\n"), false)
	}
	for _, name := range []string{"PATH", "NODE_PATH", "PYTHONPATH"} {
		dirs := turned(filepath.SplitList(os.Getenv(name)), true)
		if name == "PYTHONPATH" {
			dirs = append(dirs, installed...)
		}
		if dirs != nil {
			env = append(env, name+"="+strings.Join(dirs, string(filepath.ListSeparator)))
		}
	}
	return env
}

// checkBaseImports holds what the base's builder has really read to the base.
func (p *Project) checkBaseImports() error {
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	for _, c := range owned.checkouts {
		for _, runner := range owned.runners {
			if runner.Copy != c.dir {
				continue
			}
			files := runner.Files.Paths()
			if i := slices.IndexFunc(files, c.isOwnSource); i >= 0 {
				return readsWorkTree(files[i], "which it imports or opens")
			}
			if err := c.checkUnfiltered(files); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkUnfiltered refuses files of a temporary copy that git would write through a filter.
func (c *checkout) checkUnfiltered(files []string) error {
	var own []string
	for _, file := range files {
		if relative, ok := paths.Within(c.dir, file); ok && c.scratch != nil {
			own = append(own, relative)
		}
	}
	return checkUnfiltered(context.Background(), c.workTree, own)
}

func checkUnfiltered(ctx context.Context, dir string, files []string) error {
	for batch := range slices.Chunk(files, 100) {
		listed, _ := git(ctx, dir, nil, append([]string{"check-attr", "-z", "filter", "--"}, batch...)...) // a submodule's files are refused, and have none
		for entry := range slices.Chunk(strings.Split(listed, "\x00"), 3) {
			if len(entry) == 3 && entry[2] != "unspecified" && entry[2] != "unset" {
				return fmt.Errorf("git writes %s through the filter %s, so a copy of the base would differ from a checkout; give a second checkout as BASE", entry[0], entry[2])
			}
		}
	}
	return nil
}
