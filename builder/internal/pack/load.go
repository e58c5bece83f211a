package pack

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

const maxManifestSize = 1 << 20

// Load reads the pack at the root of a file system, which errors call name.
func Load(fsys fs.FS, name string) (*Pack, error) {
	manifest, err := text.ReadFS(fsys, ManifestName, path.Join(name, ManifestName), maxManifestSize)
	if err != nil {
		return nil, err
	}
	root, err := value.Parse(manifest)
	if err != nil {
		return nil, err
	}
	l := loader{fsys: fsys, files: map[string]*text.File{}, pack: &Pack{Name: name, Files: []*text.File{manifest}, toggleIndexes: map[string]int{}, choiceIndex: map[string]int{}}}
	l.manifest(root)
	l.unseen()
	if l.Err != nil {
		return nil, l.Err
	}
	l.choices()
	l.findStrays()
	return l.pack, nil
}

// A loader builds a Pack from a manifest, and keeps the first fault.
type loader struct {
	value.Reader
	fsys  fs.FS
	files map[string]*text.File
	pack  *Pack
	// hasTemplate is false for a pack that only gates the text of something else.
	hasTemplate bool
}

// inside returns the path that v names, if it stays in the pack's folder.
func (l *loader) inside(v value.Value, key string) (string, bool) {
	name := path.Clean(strings.ReplaceAll(l.String(v, key), `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		l.Fail(v.At, "%s: %q is outside the pack's folder", key, v.Text)
	}
	return name, l.Err == nil
}

// file reads a file that the manifest names. After a fault it is empty.
func (l *loader) file(v value.Value, key string) *text.File {
	name, ok := l.inside(v, key)
	if !ok {
		return &text.File{}
	}
	if file, ok := l.files[name]; ok {
		return file
	}
	file, err := text.ReadFS(l.fsys, name, path.Join(l.pack.Name, name), text.MaxSize)
	if _, placed := errors.AsType[*text.Error](err); placed {
		l.Keep(err)
	} else if err != nil && strings.Contains(err.Error(), "path escapes") { // os does not export this error
		l.Fail(v.At, "%s: %q is a symlink that leads outside the pack's folder", key, v.Text)
	} else if err != nil {
		l.Fail(v.At, "%v", err)
	}
	if err != nil {
		return &text.File{}
	}
	l.files[name] = file
	l.pack.Files = append(l.pack.Files, file)
	return file
}

// expand replaces each {$lines: FILE} in a value with the file's lines.
func (l *loader) expand(v value.Value) value.Value {
	const key = "$lines"
	if source, ok := v.Lookup(key); ok {
		l.Object(v, key, []string{key})
		file, lines := l.file(source.Value, key), value.Value{Kind: value.List, At: v.At}
		for line := range text.Lines(strings.TrimRight(file.Text, "\n")) {
			lines.Items = append(lines.Items, value.FromTraced(file.Excerpt(line.Start, line.End())))
		}
		return lines
	}
	for i, item := range v.Items {
		v.Items[i] = l.expand(item)
	}
	for i, field := range v.Fields {
		v.Fields[i].Value = l.expand(field.Value)
	}
	return v
}

// findStrays looks only beside the pack's texts, for files of their kind, because
// a pack may share its folder with a whole project.
func (l *loader) findStrays() {
	kinds := map[string][]string{"sections": {".md"}, "hints": {".md"}} // where init puts them
	for name := range l.files {
		kinds[path.Dir(name)] = append(kinds[path.Dir(name)], path.Ext(name))
	}
	for _, dir := range slices.Sorted(maps.Keys(kinds)) {
		entries, _ := fs.ReadDir(l.fsys, dir) // a folder that cannot be listed shows no strays
		for _, entry := range entries {
			name, ext := path.Join(dir, entry.Name()), path.Ext(entry.Name())
			stem := strings.TrimSuffix(entry.Name(), ext)
			isDoc := stem == strings.ToUpper(stem) && stem != strings.ToLower(stem) // README.md and its kin
			if l.files[name] == nil && !entry.IsDir() && !isDoc && name != ManifestName && name != UnseenName &&
				!strings.HasPrefix(entry.Name(), ".") && slices.Contains(kinds[dir], ext) {
				l.pack.Strays = append(l.pack.Strays, path.Join(l.pack.Name, name))
			}
		}
	}
}
