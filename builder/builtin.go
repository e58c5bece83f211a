package builder

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

//go:embed all:packs
var packs embed.FS

const schemaName = "prompt.schema.json"

// Builtins names the packs inside the binary, the default first.
func Builtins() []string { return []string{"remoteclaw", "assistant"} }

// Builtin loads a pack from inside the binary.
func Builtin(name string) (*Pack, error) {
	fsys, err := builtinFS(name)
	if err != nil {
		return nil, err
	}
	loaded, err := LoadFS(fsys, "<built-in>/"+name)
	if err != nil {
		return nil, err
	}
	loaded.Name = name
	return loaded, nil
}

func builtinFS(name string) (fs.FS, error) {
	if !slices.Contains(Builtins(), name) {
		return nil, errors.New(text.Unknown("built-in pack", name, Builtins()))
	}
	return fs.Sub(packs, "packs/"+name)
}

// Init copies a built-in pack into dir, with the JSON Schema for editors. If any
// of its files is already there, it writes nothing.
func Init(dir, name string) error {
	files, err := initFiles(name)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, file := range names {
		target := filepath.Join(dir, file)
		if _, err := os.Lstat(target); err == nil {
			return fmt.Errorf("%s already exists, and init overwrites nothing", text.Relative(target))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range names {
		if err := create(filepath.Join(dir, file), files[file]); err != nil {
			return err
		}
	}
	return nil
}

func initFiles(name string) (map[string][]byte, error) {
	fsys, err := builtinFS(name)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	if files[schemaName], err = packs.ReadFile("packs/" + schemaName); err != nil {
		return nil, err
	}
	err = fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = fs.ReadFile(fsys, path)
		}
		return err
	})
	// The built-in packs share one schema; a copy has its own beside it.
	files[ManifestName] = bytes.Replace(files[ManifestName], []byte("../"+schemaName), []byte(schemaName), 1)
	return files, err
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}
