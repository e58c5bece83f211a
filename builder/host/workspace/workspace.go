// Package workspace loads an assistant's workspace files, and fits them into the
// host's limits. Sizes are UTF-16 units, as the host counts them.
package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Settings are the host's list of files and its limits, which move between releases.
type Settings struct {
	// Files are loaded in this order, so the last ones starve first.
	Files []string
	// Optional files cost no line when they are missing.
	Optional []string
	// Notes stands in for NotesUnless in a workspace that lacks it.
	Notes, NotesUnless          string
	MaxFileChars, MaxTotalChars int
	// FileChars gives some files a limit of their own, in place of MaxFileChars.
	FileChars map[string]int
	// A file over its limit keeps these shares of the limit; 70 and 20 if they are 0.
	HeadPercent, TailPercent int
}

// Kept returns the percentages of its limit that a file which is cut keeps at each end.
func (s Settings) Kept() (head, tail int) {
	return cmp.Or(s.HeadPercent, 70), cmp.Or(s.TailPercent, 20)
}

// DefaultSettings returns the usual list and limits.
func DefaultSettings() Settings {
	return Settings{
		Files:    []string{"AGENTS.md", "SOUL.md", "USER.md", "IDENTITY.md", "TOOLS.md", "MEMORY.md", "HEARTBEAT.md", "BOOTSTRAP.md", "memory.md"},
		Optional: []string{"MEMORY.md", "BOOTSTRAP.md", "memory.md"},
		Notes:    "CLAUDE.md", NotesUnless: "AGENTS.md",
		MaxFileChars: 20_000, MaxTotalChars: 150_000,
	}
}

// A File is one workspace file. Load sets the first fields, and Fit the rest.
type File struct {
	Name string
	// Source has no text if the file is Missing.
	Source  *text.File
	Missing bool
	// Refusal says why a file that is there counts as Missing.
	Refusal string
	// Notes marks the file that Settings.Notes names.
	Notes bool

	// Raw is the size without trailing blanks.
	Raw int
	// Injected is what goes into the prompt; it is empty for a file that is left out.
	Injected text.Traced
	// Cut is nil unless a limit took some or all of the file.
	Cut *Cut
}

// Load reads the files from a workspace, which errors and findings call dir.
func Load(fsys fs.FS, dir string, settings Settings) ([]File, error) {
	return load(fsys, dir, settings, refusal)
}

// LoadSample is Load for a pack's sample, which must not depend on how the pack was copied.
func LoadSample(fsys fs.FS, dir string, settings Settings) ([]File, error) {
	return load(fsys, dir, settings, func(fs.FS, string) string { return "" })
}

func load(fsys fs.FS, dir string, settings Settings, refuse func(fs.FS, string) string) ([]File, error) {
	var files []File
	var seen []fs.FileInfo
	names := settings.Files
	if _, err := fs.Stat(fsys, settings.NotesUnless); settings.Notes != "" && err != nil {
		names = append([]string{settings.Notes}, names...)
	}
	for i, name := range names {
		file := File{Name: name, Notes: i < len(names)-len(settings.Files)}
		file.Refusal = refuse(fsys, name)
		if file.Refusal != "" {
			file.Missing, file.Source = true, &text.File{Name: path.Join(dir, name)}
			files = append(files, file)
			continue
		}
		var err error
		file.Source, err = text.ReadFS(fsys, name, path.Join(dir, name), text.MaxSize)
		if errors.Is(err, fs.ErrNotExist) {
			if !file.Notes && !slices.Contains(settings.Optional, name) {
				files = append(files, File{Name: name, Missing: true, Source: &text.File{Name: path.Join(dir, name)}})
			}
			continue
		} else if err != nil {
			return nil, err
		}
		// memory.md is MEMORY.md again through a link, or where names ignore case.
		if info, err := fs.Stat(fsys, name); err == nil && !file.Notes {
			if slices.Contains(settings.Optional, name) && slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			seen = append(seen, info)
		}
		files = append(files, file)
	}
	return files, nil
}
