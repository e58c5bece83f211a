// Package scratch makes temporary folders that outlast no run, not even one that is killed.
package scratch

import (
	"os"
	"path/filepath"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
)

const (
	prefix = "promptscope-"
	// mark is written once a folder is locked, so that one which is being made never looks abandoned.
	mark = ".scratch"
)

// A Folder is locked for as long as its process lives.
type Folder struct {
	// Path is real and absolute.
	Path string
	lock *os.File
}

// New makes a folder, and removes those that killed runs have left.
func New() (*Folder, error) {
	removeAbandoned()
	path, err := os.MkdirTemp("", prefix)
	if err != nil {
		return nil, err
	}
	folder := &Folder{Path: paths.Real(path), lock: tryLock(path)}
	if folder.lock != nil {
		err = os.WriteFile(filepath.Join(path, mark), nil, 0o600)
	}
	return folder, err
}

// Remove deletes the folder with all that is in it.
func (f *Folder) Remove() {
	_ = os.RemoveAll(f.Path) // the system clears what is left
	_ = f.lock.Close()
}

func removeAbandoned() {
	entries, _ := os.ReadDir(os.TempDir()) // making the new folder reports a fault
	for _, entry := range entries {
		if isOurs, _ := filepath.Match(prefix+"[0-9]*", entry.Name()); !isOurs || !entry.IsDir() {
			continue
		}
		path := filepath.Join(os.TempDir(), entry.Name())
		if _, err := os.Lstat(filepath.Join(path, mark)); err != nil {
			continue
		}
		if lock := tryLock(path); lock != nil {
			(&Folder{Path: path, lock: lock}).Remove()
		}
	}
}
