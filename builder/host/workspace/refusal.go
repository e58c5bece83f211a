package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
)

// maxFileBytes is the size over which the host does not open a file.
const maxFileBytes = 2 << 20

// refusal says why the host would take a file that is there for missing.
func refusal(fsys fs.FS, name string) string {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return ""
	case leadsOutside(fsys, name):
		return "it is a link that leads out of the workspace"
	case info.Mode().IsRegular() && links(info) > 1:
		return "it is a hard link"
	case info.Size() > maxFileBytes:
		return "it is over 2 MiB"
	}
	return ""
}

// leadsOutside is false for a file system that is not on disk.
func leadsOutside(fsys fs.FS, name string) bool {
	top, err := fsys.Open(".")
	if err != nil {
		return false
	}
	defer func() { _ = top.Close() }() // it was only opened for its name
	folder, onDisk := top.(*os.File)
	if !onDisk {
		return false
	}
	root, _ := filepath.EvalSymlinks(folder.Name())
	target, _ := filepath.EvalSymlinks(filepath.Join(root, name))
	inside, err := filepath.Rel(root, target)
	return err != nil || !filepath.IsLocal(inside)
}
