//go:build unix

package scratch

import (
	"os"
	"syscall"
)

// tryLock returns nil if another process holds the folder's lock.
func tryLock(path string) *os.File {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	if syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		_ = folder.Close()
		return nil
	}
	return folder
}
