// Package bundle joins the TypeScript and JavaScript of a project into one module with
// esbuild. That one text is both run and read, so the two cannot disagree. Installed
// packages stay outside it, for the runtime to load.
package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Bundle is the code of one file, and of all project files that it imports.
type Bundle struct {
	Code *text.File
	// Files are the absolute paths of what went into it.
	Files []string

	root    string
	origins *sourcemap.Consumer
	open    func(path string) *text.File
	// isAsWritten means that Code is a source file itself.
	isAsWritten bool
}

const (
	// url stands for the bundle in a stack trace.
	url = "promptscope-bundle"
	// meta stands for import.meta until Runnable knows the file that it is in.
	meta = "__promptscope_meta"
)

// Build bundles a file. Open reads a source, and redirect may put another copy of a
// linked package in place of the one that was found. With no redirect the bundle is only
// to be read, and needs no installed packages. After an error, it has only the files at fault.
func Build(entry string, open func(path string) *text.File, redirect func(path string) string) (*Bundle, error) {
	b := &Bundle{root: filepath.Dir(entry), open: open, Files: []string{entry}}
	onBun := Bun(entry) != ""
	named := "./" + filepath.Base(entry) // esbuild would take a * in the name of a folder for a glob
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{named}, AbsWorkingDir: b.root, Outfile: "bundle.mjs", Bundle: true, Metafile: true,
		Platform: api.PlatformNode, Format: api.FormatESModule, MainFields: []string{"main"}, Conditions: conditions(onBun),
		Engines: []api.Engine{{Name: api.EngineNode, Version: "18"}}, Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		TreeShaking: api.TreeShakingFalse, IgnoreAnnotations: true, KeepNames: true, LegalComments: api.LegalCommentsNone,
		Loader:  map[string]api.Loader{".css": api.LoaderEmpty},
		Define:  map[string]string{"import.meta": meta, "__dirname": meta + ".dirname", "__filename": meta + ".filename"},
		Plugins: []api.Plugin{packagesOutside(entry, onBun, redirect), {Name: "files", Setup: b.loadFiles}},
	})
	if len(result.Errors) > 0 {
		return b, b.explain(result.Errors[0])
	}
	var listed struct{ Inputs map[string]struct{} }
	err := json.Unmarshal([]byte(result.Metafile), &listed)
	for _, name := range slices.Sorted(maps.Keys(listed.Inputs)) {
		if !strings.HasPrefix(name, requiredSpace+":") && b.path(name) != entry {
			b.Files = append(b.Files, b.path(name))
		}
	}
	for _, output := range result.OutputFiles {
		if filepath.Ext(output.Path) == ".map" {
			b.origins, _ = sourcemap.Parse("", output.Contents) // an empty file has no mappings
		} else {
			b.Code = &text.File{Name: url, Text: string(output.Contents)}
		}
	}
	return b, err
}

var sourceMapComment = text.LazyRegexp(`(?m)^(/[/*])[#@]( sourceMappingURL=)`)

// loadFiles gives the text of a file that is imported as text, as bun and Vite do.
func (b *Bundle) loadFiles(build api.PluginBuild) {
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		content, err := os.ReadFile(args.Path)
		loader := api.LoaderDefault
		switch {
		case args.Suffix == "?raw", args.With["type"] == "text", paths.IsProse(args.Path) && !paths.IsData(args.Path):
			if loader = api.LoaderText; b.open(args.Path) != nil {
				content = []byte(b.open(args.Path).Text)
			}
		case paths.LanguageOf(args.Path) == paths.Text:
			return api.OnLoadResult{}, nil
		case bytes.Contains(content, []byte("sourceMappingURL")):
			// esbuild would follow it to the file that this was compiled from, which may be gone.
			content = sourceMapComment().ReplaceAll(content, []byte("$1 $2"))
		}
		return api.OnLoadResult{Contents: new(string(content)), Loader: loader}, err
	})
}

func (b *Bundle) path(name string) string {
	name, _, _ = strings.Cut(name, "?") // as in "./a.md?raw"
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(b.root, name)
}

func (b *Bundle) explain(fault api.Message) error {
	if fault.Location == nil {
		return errors.New(fault.Text)
	}
	path := b.path(fault.Location.File)
	b.Files = append(b.Files, path)
	file := b.open(path)
	if file == nil {
		return fmt.Errorf("%s:%d: %s", text.Relative(path), fault.Location.Line, fault.Text)
	}
	return file.At(file.AtLine(fault.Location.Line).Offset+fault.Location.Column).Errorf("%s", fault.Text)
}

func (b *Bundle) origin(offset int) (path, name string, line, column int) {
	at := b.Code.At(offset)
	start, _ := at.LineBounds()
	if b.origins == nil {
		return "", "", 0, 0
	}
	source, name, line, column, ok := b.origins.Source(at.Line(), text.UTF16(b.Code.Text[start:at.Offset]))
	if !ok || strings.HasPrefix(source, requiredSpace+":") {
		return "", "", 0, 0
	}
	return b.path(unescaped(source)), name, line, column
}

// Origin returns where the code at an offset is written, which is nowhere for esbuild's own.
// The name is the one that it has there, if esbuild has changed it.
func (b *Bundle) Origin(offset int) (at text.Place, name string) {
	if b.isAsWritten {
		return b.Code.At(offset), ""
	}
	path, name, line, column := b.origin(offset)
	if path == "" || b.open(path) == nil {
		return at, ""
	}
	at = b.open(path).AtLine(line)
	for i, r := range at.File.Text[at.Offset:] {
		if column <= 0 {
			return at.File.At(at.Offset + i), name
		}
		column -= utf16.RuneLen(r)
	}
	return at, name
}

// An Insertion replaces some bytes of the bundle, often none, and keeps its lines.
type Insertion struct {
	Offset, Replaces int
	Text             string
}

// A Runnable is the bundle as the worker runs it.
type Runnable struct {
	Code       string
	bundle     *Bundle
	insertions []Insertion
}

var (
	perFile    = text.LazyRegexp(`\b` + meta + `\b|\b__require[.(]|\bimport\(`)
	importCall = text.LazyRegexp(`^import\s*\(`)
	methodHead = text.LazyRegexp(`^import\([^()]*\) \{$`)
	stackFrame = text.LazyRegexp(url + `:(\d+):(\d+)`)
)

// Runnable gives each file its own import.meta, require and import() again, and adds some code.
func (b *Bundle) Runnable(insertions []Insertion) *Runnable {
	for _, m := range perFile().FindAllStringIndex(b.Code.Text, -1) {
		path, _, _, _ := b.origin(m[0])
		if path == "" {
			continue // it is esbuild's own
		}
		quoted, _ := json.Marshal(path) // a string always encodes
		own := Insertion{m[0], len(meta), fmt.Sprintf("%s(%s)", meta, quoted)}
		if word := strings.TrimRight(b.Code.Text[m[0]:m[1]], ".("); word != meta {
			if word == "import" && !b.isImportCall(m[0]) {
				continue
			}
			own.Replaces, own.Text = len(word), own.Text+"."+strings.TrimPrefix(word, "__")
		}
		insertions = append(insertions, own)
	}
	slices.SortStableFunc(insertions, func(a, b Insertion) int { return a.Offset - b.Offset })
	var out strings.Builder
	copied := 0
	for _, insertion := range insertions {
		out.WriteString(b.Code.Text[copied:insertion.Offset] + insertion.Text)
		copied = insertion.Offset + insertion.Replaces
	}
	out.WriteString(b.Code.Text[copied:] + b.metadataCheck() + "\n//# sourceURL=" + url)
	return &Runnable{out.String(), b, insertions}
}

// isImportCall tells import( from the same letters in a string or as a method's name.
func (b *Bundle) isImportCall(offset int) bool {
	at, _ := b.Origin(offset)
	before := strings.TrimRight(b.Code.Text[:offset], " ")
	line, _, _ := strings.Cut(b.Code.Text[offset:], "\n")
	isMethod := strings.HasSuffix(before, ".") || methodHead().MatchString(line)
	return at.File != nil && !isMethod && importCall().MatchString(at.File.Text[at.Offset:])
}

// PlaceFrames rewrites the places of a stack trace as those of the project's files.
func (r *Runnable) PlaceFrames(stack string) string {
	return stackFrame().ReplaceAllStringFunc(stack, func(frame string) string {
		numbers := stackFrame().FindStringSubmatch(frame)
		line, _ := strconv.Atoi(numbers[1])
		column, _ := strconv.Atoi(numbers[2])
		start := r.bundle.Code.AtLine(line).Offset
		offset := start + column - 1
		for _, insertion := range r.insertions {
			if start <= insertion.Offset && insertion.Offset < offset {
				offset = max(insertion.Offset, offset-len(insertion.Text)+insertion.Replaces)
			}
		}
		at, _ := r.bundle.Origin(offset)
		return cmp.Or(at.String(), "<esbuild>")
	})
}
