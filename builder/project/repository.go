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

var entryKeys = strings.Fields(`pack builder worker exec watch files tools params set value under forbid provider strict
	encoding timeout allow-write allow-network workspace skills host snapshot message`)

// A Repository is a promptscope.yaml. It names code to run, so only a flag may have it read.
type Repository struct {
	Dir     string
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
	repository, r := &Repository{Dir: dir}, &value.Reader{}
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

// NamesAt lists the entries that a git revision or a folder has.
func (r *Repository) NamesAt(ctx context.Context, base string) (names []string, err error) {
	tree := os.DirFS(base)
	if !isFolder(base) {
		if tree, err = Committed(ctx, r.Dir, base); err != nil {
			return nil, err
		}
	}
	if _, err := fs.Stat(tree, RepositoryName); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	file, err := text.ReadFS(tree, RepositoryName, "<"+base+">/"+RepositoryName, text.MaxSize)
	if err != nil {
		return nil, err
	}
	root, err := value.Parse(file)
	for _, field := range root.Get("prompts").Fields {
		names = append(names, field.Key)
	}
	return names, err
}

type entryReader struct {
	*value.Reader
	value.Field
	dir     string
	missing error
}

func (r *entryReader) read() Entry {
	r.Object(r.Value, "prompt "+r.Key, entryKeys)
	for _, field := range r.Value.Fields {
		if !field.Truthy() && field.Kind != value.Bool || slices.ContainsFunc(field.Items, func(item value.Value) bool { return strings.TrimSpace(item.Text) == "" }) {
			r.Fail(field.KeyAt, "%s is empty", field.Key)
		}
	}
	under := r.Get("under")
	r.Object(under, "under", []string{"chars", "bytes", "tokens"})
	limit := func(unit string) int { return r.Count(under.Get(unit), unit, math.MaxInt32) }
	e := Entry{
		Project: Project{
			Prompt: r.Key, dir: r.dir, Pack: r.pack(), Builder: r.path("builder"), Worker: r.text("worker"), Exec: r.text("exec"),
			Params: r.path("params"), Sets: r.texts("set"), Values: r.texts("value"), Watch: r.paths("watch"), Tools: r.paths("tools"),
			Workspace: r.path("workspace"), Host: r.path("host"), Snapshot: r.path("snapshot"), Message: r.path("message"),
			AllowWrite: r.paths("allow-write"), AllowNetwork: r.Bool(r.Get("allow-network"), "allow-network"),
		},
		Files: r.paths("files"), Forbid: r.texts("forbid"), Providers: r.texts("provider"), Strict: r.Bool(r.Get("strict"), "strict"),
		UnderChars: limit("chars"), UnderBytes: limit("bytes"), UnderTokens: limit("tokens"),
		Encoding: r.Choice(r.Get("encoding"), "encoding", tokens.Encodings()),
	}
	for _, skills := range r.Scalars(r.Get("skills"), "skills") {
		source, dir, _ := strings.Cut(skills.Text, "=")
		e.Skills = append(e.Skills, source+"="+r.locate(dir, skills.At))
	}
	if timeout := r.text("timeout"); timeout != "" {
		if e.Timeout, _ = time.ParseDuration(timeout); e.Timeout <= 0 {
			r.Fail(r.Get("timeout").At, "timeout must be a time such as 30s")
		}
	}
	if e.Pack == "" && e.Files == nil && !e.HasBuilder() {
		r.Fail(r.KeyAt, "prompt %s needs a pack, files, or a builder", r.Key)
	}
	if e.Pack == "" {
		e.Pack = builtinPrefix + builder.Plain
	}
	e.Err = r.missing
	return e
}

func (r *entryReader) text(key string) string    { return r.String(r.Get(key), key) }
func (r *entryReader) texts(key string) []string { return r.Strings(r.Get(key), key) }

func (r *entryReader) pack() string {
	name := r.text("pack")
	builtin := strings.TrimPrefix(name, builtinPrefix)
	if slices.Contains(append(builder.Builtins(), builder.Plain, builder.Starter), builtin) && !holdsPack(filepath.Join(r.dir, name)) {
		return builtinPrefix + builtin
	}
	if name = r.path("pack"); name == "" || filepath.IsAbs(name) {
		return name
	}
	return "./" + name
}

func (r *entryReader) path(key string) string {
	if r.text(key) == "" {
		return ""
	}
	return r.locate(r.text(key), r.Get(key).At)
}

func (r *entryReader) paths(key string) (paths []string) {
	for _, item := range r.Scalars(r.Get(key), key) {
		paths = append(paths, r.locate(item.Text, item.At))
	}
	return paths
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
