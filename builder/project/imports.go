package project

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

const maxImports = 1000

// importers are the files in which their agents read @path as an import.
var importers = []string{"CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"}

var importPattern = text.LazyRegexp("(?:^|\\s)[*_]{0,2}@((?:\\\\ |[^\\s`])+)")

var (
	geminiImport = text.LazyRegexp(`(?:^|\s)@([A-Za-z./]\S*)`)
	backticks    = text.LazyRegexp("`+")
)

// openFile reads a prompt file into a source, with what it imports.
func (p *Project) openFile(source builder.Source, path string) (_ builder.Source, err error) {
	source.Imports = nil
	if source.File, err = p.Stdin.ReadText(path); err != nil || !slices.Contains(importers, filepath.Base(path)) {
		return source, err
	}
	f := follower{root: cmp.Or(p.root, repositoryOf(path)), seen: map[string]int{paths.Real(path): 0}, size: len(source.File.Text)}
	if f.maxHops, f.isGemini = 4, filepath.Base(path) == "GEMINI.md"; f.isGemini {
		f.maxHops = 5
	}
	err = f.follow(source.File, path, 1)
	source.Imports = &f.Imports
	return source, err
}

// repositoryOf returns the top of a file's repository. Outside any, it is the working
// directory, or else the file's own folder.
func repositoryOf(path string) string {
	own := paths.Real(filepath.Dir(path))
	for dir := range paths.Upward(own) {
		if dir != filepath.Dir(dir) && exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	if _, ok := paths.Within(paths.Real("."), own); ok {
		return paths.Real(".")
	}
	return own
}

type follower struct {
	builder.Imports
	root string
	// seen has the fewest hops by which each file was reached.
	seen          map[string]int
	size, maxHops int
	// isGemini is for Gemini CLI, which inlines a file at each mention, unless it is open
	// already, and takes punctuation for a part of the path.
	isGemini bool
	open     []string
}

func (f *follower) follow(file *text.File, path string, hop int) error {
	f.open = append(f.open, paths.Real(path))
	defer func() { f.open = f.open[:len(f.open)-1] }()
	for _, m := range f.mentions(file) {
		name, target := f.resolve(filepath.Dir(path), file.Text[m[2]:m[3]])
		reason := f.refusal(name, target, hop)
		fewest, seen := f.seen[paths.Real(target)]
		seen = seen && (!f.isGemini || slices.Contains(f.open, paths.Real(target)))
		if reason == noSuchFile && namesFile().MatchString(name) {
			f.Dead = append(f.Dead, file.Excerpt(m[2], min(m[3], m[2]+len(name))))
		}
		switch {
		case seen && fewest <= hop, reason != "" && !exists(target) && !looksLikePath(name):
			continue // once is enough, and "@alice" is no import
		case reason != "":
			if len(f.Unread) < maxImports {
				f.Unread = append(f.Unread, [2]string{name, reason})
			}
			continue
		}
		imported, err := new(Stdin).ReadText("./" + text.Relative(target))
		if err != nil {
			return file.At(m[2]).Errorf("cannot import %s: %v", name, err)
		}
		f.seen[paths.Real(target)] = hop
		f.Unread = slices.DeleteFunc(f.Unread, func(u [2]string) bool { return u[0] == name && strings.Contains(u[1], "hops") })
		if !seen {
			f.Files, f.size = append(f.Files, imported), f.size+len(imported.Text)
		}
		if f.size > text.MaxSize || len(f.Files) > maxImports {
			return file.At(m[2]).Errorf("with this import, the prompt is over the limit of 16 MiB or %s files", text.Number(maxImports))
		}
		if err := f.follow(imported, target, hop+1); err != nil {
			return err
		}
	}
	return nil
}

// mentions returns the matches that the file's agent takes for imports. The first group of each is its path.
func (f *follower) mentions(file *text.File) [][]int {
	pattern, prose, skipped := geminiImport, file.Text, betweenBackticks
	if !f.isGemini {
		pattern, prose, skipped = importPattern, text.ReadMarkdown(file.Text).Prose(), builder.Comments
	}
	ranges := skipped(file)
	return slices.DeleteFunc(pattern().FindAllStringSubmatchIndex(prose, -1), func(m []int) bool {
		return slices.ContainsFunc(ranges, func(r []int) bool { return r[0] <= m[2] && m[2] < r[1] })
	})
}

// betweenBackticks returns all that Gemini CLI takes for code: it knows no other fence, and no indented block.
func betweenBackticks(file *text.File) (ranges [][]int) {
	end := 0
	for _, open := range backticks().FindAllStringIndex(file.Text, -1) {
		if open[0] < end {
			continue
		}
		ticks := file.Text[open[0]:open[1]]
		if length := strings.Index(file.Text[open[1]:], ticks); length >= 0 {
			end = open[1] + length + len(ticks)
			ranges = append(ranges, []int{open[0], end})
		}
	}
	return ranges
}

const noSuchFile = "there is no such file"

// namesFile is false for @alice.smith, @pytest.fixture and @scope/package.
var namesFile = text.LazyRegexp(`(?i)^(?:\.\.?/[^*<{$]+|[^*<{$@]+\.(?:md|mdc|mdx|markdown|txt|rst|json|ya?ml|toml)|[^*<{$@]+/[^*<{$@]+\.(?:[jt]sx?|py|go|rs|rb|sh))(?:#[\w-]+)?[.,;:!?)]*$`)

// resolve finds the file that a word names, which may end a sentence.
func (f *follower) resolve(dir, word string) (name, target string) {
	if name = word; !f.isGemini {
		name, _, _ = strings.Cut(strings.ReplaceAll(word, `\ `, " "), "#")
	}
	locate := func() string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}
	if !exists(locate()) && !f.isGemini {
		name = strings.TrimRight(name, `.,;:!?)]"'*_`)
	}
	return name, locate()
}

func looksLikePath(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, "/") || strings.Contains(name, ".")
}

func (f *follower) refusal(name, target string, hop int) string {
	_, inside := paths.Within(f.root, paths.Real(target))
	switch info, err := os.Stat(target); {
	case !inside || strings.HasPrefix(name, "~/"):
		return "it lies outside the repository"
	case err != nil:
		return noSuchFile
	case !info.Mode().IsRegular():
		return "it is no regular file"
	case hop > f.maxHops:
		return fmt.Sprintf("it is more than %d hops away", f.maxHops)
	}
	return ""
}
