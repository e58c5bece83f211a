// Package paths answers questions about places on disk.
package paths

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Real returns an absolute path, with the symlinks resolved in as much of it as exists.
func Real(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil || path == filepath.Dir(path) {
		return cmp.Or(resolved, path)
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// Upward yields a folder, and then each that holds it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

// Above returns the nearest of some paths in the folders that hold a file, or "".
func Above(file string, names ...string) string {
	for dir := range Upward(filepath.Dir(file)) {
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return filepath.Join(dir, name)
			}
		}
	}
	return ""
}

// Dependencies are the folders in which a project's installed packages live.
var Dependencies = []string{"node_modules", ".venv", "venv"}

// IsDependencies reports whether a path leads through a folder of installed packages.
func IsDependencies(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool {
		return slices.Contains(Dependencies, name) || name == "site-packages" || name == "dist-packages"
	})
}

// Within returns a real path from a folder that holds it.
func Within(dir, path string) (string, bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// Project returns the top of the project that holds a file: its repository, or else the
// nearest folder with a manifest, or else the working directory or the file's own folder.
func Project(file string) string {
	if mark := cmp.Or(Above(file, ".git"), Above(file, "package.json", "pyproject.toml", "setup.py", "go.mod")); mark != "" {
		return filepath.Dir(mark)
	}
	if _, ok := Within(Real("."), file); ok {
		return Real(".")
	}
	return filepath.Dir(file)
}
