package project

import (
	"context"
	_ "embed" // the schema
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// RepositoryName is the file that lists the prompts of a repository.
const RepositoryName = "promptscope.yaml"

// RepositorySchema is its JSON Schema.
//
//go:embed promptscope.schema.json
var RepositorySchema string

// entryKeys are the flags, and what lint takes besides.
func entryKeys() (keys []string) {
	for _, flag := range new(Project).Flags() {
		keys = append(keys, flag.Name)
	}
	return append(keys, "files", "under", "forbid", "provider", "strict", "encoding")
}

// A Repository is a promptscope.yaml. It names code to run, so only a flag may have it read.
type Repository struct {
	dir     string
	Entries []Entry
}

// An Entry is one prompt of a repository. Its paths are relative to the working directory.
type Entry struct {
	Project
	Files, Forbid, Providers            []string
	UnderChars, UnderBytes, UnderTokens int
	Strict                              bool
	Encoding                            string
	// Err is a path that is missing, which stops only this entry.
	Err error
}

// RepositoryDir returns the folder that has the file, or else the one in which to make it.
func RepositoryDir() (dir string, found bool) {
	return nearest(RepositoryName)
}

// LoadRepository reads the nearest promptscope.yaml.
func LoadRepository() (*Repository, error) {
	dir, found := RepositoryDir()
	if !found {
		return nil, fmt.Errorf("there is no %s from here up to the git root; init DIR --prompt NAME writes one", RepositoryName)
	}
	root, err := parseFile(&Project{}, filepath.Join(dir, RepositoryName), value.Parse)
	if err != nil {
		return nil, err
	}
	return readRepository(dir, root)
}

func readRepository(dir string, root value.Value) (*Repository, error) {
	repository, r := &Repository{dir: dir}, &value.Reader{}
	r.Object(root, RepositoryName, []string{"version", "prompts"})
	if version, given := root.Lookup("version"); !given {
		r.Fail(root.At, "it has no version; start it with: version: 1")
	} else if !version.Is(1) {
		r.Fail(version.At, "version %q is not supported; this promptscope reads version 1", version.Text)
	}
	prompts, listed := root.Lookup("prompts")
	for _, field := range r.Fields(prompts.Value, "prompts") {
		repository.Entries = append(repository.Entries, (&entryReader{Reader: r, dir: dir, Field: field}).read())
	}
	if !listed {
		prompts.KeyAt = root.At
	}
	if repository.Entries == nil {
		r.Fail(prompts.KeyAt, "it lists no prompts, so nothing would be checked")
	}
	return repository, r.Err
}

// Names lists the entries.
func (r *Repository) Names() (names []string) {
	for _, entry := range r.Entries {
		names = append(names, entry.Prompt)
	}
	return names
}

// At returns the list as a git revision or a folder has it, with its paths as they would be in the
// work tree. It has no entries if the base has no list, or one that cannot be read, which fault then says.
func (r *Repository) At(ctx context.Context, base string) (earlier *Repository, fault, err error) {
	tree := os.DirFS(base)
	if top, err := git(ctx, r.dir, nil, "rev-parse", "--show-toplevel"); err == nil {
		// A second checkout has the list at the same depth.
		if below, _ := paths.Within(paths.Real(top), paths.Real(r.dir)); isFolder(filepath.Join(base, below)) {
			tree = os.DirFS(filepath.Join(base, below))
		}
	}
	if !isFolder(base) {
		if tree, err = committed(ctx, r.dir, base); err != nil {
			return nil, nil, err
		}
	}
	if _, err := fs.Stat(tree, RepositoryName); errors.Is(err, fs.ErrNotExist) {
		return &Repository{}, nil, nil
	}
	file, err := text.ReadFS(tree, RepositoryName, "<"+base+">/"+RepositoryName, text.MaxSize)
	if err != nil {
		return nil, nil, err
	}
	root, fault := value.Parse(file)
	if fault == nil {
		earlier, fault = readRepository(r.dir, root)
	}
	if fault != nil {
		earlier = &Repository{}
	}
	return earlier, fault, nil
}

type entryReader struct {
	*value.Reader
	value.Field
	dir     string
	missing error
}

func (r *entryReader) read() Entry {
	r.Object(r.Value, "prompt "+r.Key, entryKeys())
	isBlank := func(item value.Value) bool { return strings.TrimSpace(item.Text) == "" }
	for _, field := range r.Value.Fields {
		if !field.Truthy() && field.Kind != value.Bool || slices.ContainsFunc(field.Items, isBlank) {
			r.Fail(field.KeyAt, "%s is empty", field.Key)
		}
	}
	under := r.Get("under")
	r.Object(under, "under", []string{"chars", "bytes", "tokens"})
	limit := func(unit string) int { return r.Count(under.Get(unit), unit, math.MaxInt32) }
	e := Entry{Project: Project{Prompt: r.Key, dir: r.dir}}
	for _, flag := range e.Flags() {
		r.fill(flag)
	}
	r.fill(Flag{Name: "files", holds: aPath, Field: &e.Files})
	r.fill(Flag{Name: "forbid", Field: &e.Forbid})
	r.fill(Flag{Name: "provider", Field: &e.Providers})
	r.fill(Flag{Name: "strict", Field: &e.Strict})
	e.UnderChars, e.UnderBytes, e.UnderTokens = limit("chars"), limit("bytes"), limit("tokens")
	e.Encoding = r.Choice(r.Get("encoding"), "encoding", tokens.Encodings())
	if e.Pack == "" && e.Files == nil && !e.RunsCode() {
		r.Fail(r.KeyAt, "prompt %s needs a pack, files, or a builder, or a command to run", r.Key)
	}
	if e.Pack == "" {
		e.Pack = builtinPrefix + builder.Plain
	}
	e.Err = r.missing
	return e
}

// fill reads the key of a flag's name into its field.
func (r *entryReader) fill(flag Flag) {
	given := r.Get(flag.Name)
	if given.Kind == value.Null {
		return
	}
	switch field := flag.Field.(type) {
	case *string:
		*field = r.resolve(flag.holds, r.String(given, flag.Name), given.At)
	case *[]string:
		for _, item := range r.Scalars(given, flag.Name) {
			*field = append(*field, r.resolve(flag.holds, item.Text, item.At))
		}
	case *bool:
		*field = r.Bool(given, flag.Name)
	case *time.Duration:
		if *field, _ = time.ParseDuration(r.String(given, flag.Name)); *field <= 0 {
			r.Fail(given.At, "%s must be a time such as 30s", flag.Name)
		}
	}
}

// resolve turns what an entry says into what a flag would say in the working directory.
func (r *entryReader) resolve(holds content, written string, at text.Place) string {
	switch holds {
	case aPack:
		return r.pack(written, at)
	case aPath:
		return r.locate(written, at)
	case aNamedPath:
		name, path, _ := strings.Cut(written, "=")
		return name + "=" + r.locate(path, at)
	default:
		return written
	}
}

func (r *entryReader) pack(name string, at text.Place) string {
	builtin, builtins := strings.TrimPrefix(name, builtinPrefix), append(builder.Builtins(), builder.Plain, builder.Starter)
	if slices.Contains(builtins, builtin) && !holdsPack(filepath.Join(r.dir, name)) {
		return builtinPrefix + builtin
	}
	if name = r.locate(name, at); filepath.IsAbs(name) {
		return name
	}
	return "./" + name
}

// locate takes a path, a glob or FILE#NAME.
func (r *entryReader) locate(written string, at text.Place) string {
	path := written
	if !filepath.IsAbs(path) {
		path = text.Relative(filepath.Join(r.dir, path))
	}
	if exists((&Project{Builder: path}).BuilderFile()) || r.missing != nil {
		return path
	}
	if matches, _ := doublestar.FilepathGlob(path, doublestar.WithNoFollow()); len(matches) == 0 { // a bad glob matches nothing
		r.missing = at.Errorf("%s: no such file or folder", written)
	}
	return path
}

// AsEntry describes a pack and the project's builder, as YAML for the list in dir.
func (p *Project) AsEntry(dir, pack string) string {
	keys := []string{"pack: " + YAMLString(seenFrom(dir, aPath, pack))}
	for _, flag := range p.Flags(AboutBuilder, AboutGuard) {
		var items []string
		for _, given := range flag.texts() {
			items = append(items, YAMLString(seenFrom(dir, flag.holds, given)))
		}
		switch _, isList := flag.Field.(*[]string); {
		case flag.isOn():
			keys = append(keys, flag.Name+": true")
		case items != nil && isList:
			keys = append(keys, flag.Name+": ["+strings.Join(items, ", ")+"]")
		case items != nil:
			keys = append(keys, flag.Name+": "+items[0])
		}
	}
	return "{" + strings.Join(keys, ", ") + "}"
}

// seenFrom turns a path or a command that was given here into what an entry in dir has to say.
func seenFrom(dir string, holds content, given string) string {
	if holds == aCommand {
		if here := seenFrom(dir, aPath, "."); here != "." { // an entry's command runs beside the list
			return "cd " + Quote(here) + " && " + given
		}
	}
	if holds != aPath {
		return given
	}
	absolute, _ := filepath.Abs(given) // the working directory is known by now
	if relative, err := filepath.Rel(dir, absolute); err == nil && (filepath.IsLocal(relative) || !filepath.IsAbs(given)) {
		given = relative
	}
	return filepath.ToSlash(given)
}
