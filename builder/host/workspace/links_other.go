//go:build !unix

package workspace

import "io/fs"

// links cannot tell here without opening the file, so hard links go unnoticed.
func links(fs.FileInfo) int { return 1 }
