package builder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Init copies a built-in pack into dir, with the JSON Schema for editors. If any
// of its files is already there, it writes nothing.
func Init(dir, name string) error {
	files, err := initFiles(name)
	if err != nil {
		return err
	}
	return writeNew(dir, files)
}

// InitWith writes a pack that is only a manifest and, unless that is empty, an unseen list, as Init does.
func InitWith(dir, manifest, unseen string) error {
	schema, err := packs.ReadFile("packs/" + schemaName)
	if err != nil {
		return err
	}
	files := map[string][]byte{ManifestName: []byte(manifest), schemaName: schema}
	if unseen != "" {
		files[UnseenName] = []byte(unseen)
	}
	return writeNew(dir, files)
}

// FormatUnseen returns the text of the unseen list that has some passages, each given by its file and its hash.
func FormatUnseen(passages []UnseenEntry) string { return pack.FormatUnseen(passages) }

// CanInit says ahead of time whether InitWith would find its files in the way.
func CanInit(dir string) error { return checkNew(dir, []string{ManifestName, schemaName, UnseenName}) }

func checkNew(dir string, names []string) error {
	for _, file := range names {
		target := filepath.Join(dir, file)
		if _, err := os.Lstat(target); err == nil {
			return fmt.Errorf("%s already exists, and init overwrites nothing", text.Relative(target))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func writeNew(dir string, files map[string][]byte) error {
	names := slices.Sorted(maps.Keys(files))
	if err := checkNew(dir, names); err != nil {
		return err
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
