package scratch

import "os"

// With no lock, no folder is taken for abandoned.
func tryLock(string) *os.File { return nil }
