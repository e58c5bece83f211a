//go:build unix

package workspace

import (
	"io/fs"
	"syscall"
)

func links(info fs.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Nlink)
	}
	return 1
}
