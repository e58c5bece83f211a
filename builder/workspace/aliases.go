// Package workspace keeps the names of builder/host/workspace at the path of their first release.
package workspace

import (
	"io/fs"

	"github.com/remoteclaw/promptscope/builder/host/workspace"
)

// Cut is [workspace.Cut].
type Cut = workspace.Cut

// File is [workspace.File].
type File = workspace.File

// Settings is [workspace.Settings].
type Settings = workspace.Settings

// DefaultSettings is [workspace.DefaultSettings].
func DefaultSettings() Settings { return workspace.DefaultSettings() }

// Fit is [workspace.Fit].
func Fit(files []File, settings Settings) []File { return workspace.Fit(files, settings) }

// Load is [workspace.Load].
func Load(fsys fs.FS, dir string, settings Settings) ([]File, error) {
	return workspace.Load(fsys, dir, settings)
}
