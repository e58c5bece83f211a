//go:build unix

package text

import (
	"os"
	"syscall"
)

// waitForData makes reads block again: macOS cannot poll a FIFO.
func waitForData(pipe *os.File) error { return syscall.SetNonblock(int(pipe.Fd()), false) }
