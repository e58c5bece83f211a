package builder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Load reads the pack in a folder. Nothing outside the folder is read, even
// through a symlink.
func Load(dir string) (*Pack, error) {
	name := text.Relative(dir)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s: a pack is a folder with a %s", name, ManifestName)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	defer root.Close()
	loaded, err := LoadFS(root.FS(), name)
	if err != nil {
		return nil, err
	}
	loaded.Dir = dir
	if slices.Contains(Builtins(), name) {
		loaded.Name = "./" + name
	}
	return loaded, nil
}

// LoadFS reads the pack at the root of a file system, such as an embed.FS. The
// name stands for its folder in errors and findings.
func LoadFS(fsys fs.FS, name string) (*Pack, error) { return pack.Load(fsys, name) }
