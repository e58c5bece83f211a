// Package paths answers questions about places on disk.
package paths

import (
	"cmp"
	"os"
	"path/filepath"
)

// Real returns an absolute path, with the symlinks resolved in as much of it as exists.
func Real(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil || path == filepath.Dir(path) {
		return cmp.Or(resolved, path)
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// Above returns the nearest of some paths in the folders that hold a file, or "".
func Above(file string, names ...string) string {
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return filepath.Join(dir, name)
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}
