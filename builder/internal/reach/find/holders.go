package find

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
)

// This file picks the few files of a repository that hold the text of some runs. Only those are parsed.

type repository struct {
	files []*RepositoryFile
	// entry is the file that the command names, or nil.
	entry *RepositoryFile
	// held has the files that were picked, and their folders. Passed has the files that later rounds leave out.
	held, passed map[string]bool

	carriers   []*carrier
	references map[*code.Module]map[string][]*code.Node
	// users counts the files that were parsed because they may use a carrier.
	users int
}

// UseRepository makes some files the sources of a command, each to be parsed once a run shows its text.
// Named are the paths that the command's words may stand for.
func (s *Sources) UseRepository(files []*RepositoryFile, named []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.repository = &repository{
		files: files, held: map[string]bool{}, passed: map[string]bool{}, references: map[*code.Module]map[string][]*code.Node{},
	}
	s.follows, s.printsPrompt, s.runtime.PlacesDormant = s.repository.follows, false, true
	for _, file := range files {
		if paths.LanguageOf(file.Path) != paths.Text && slices.Contains(named, file.Path) {
			s.repository.entry = file
		}
	}
}

var namesPrompts = text.LazyRegexp(`(?i)prompt|instruction`)

// follows reports whether an import is worth parsing a file for. Its imports would lead to the whole repository.
func (r *repository) follows(path string) bool {
	const small = 32 << 10
	info, err := os.Stat(path)
	if r.held[path] || err != nil {
		return err == nil
	}
	if info.IsDir() {
		return namesPrompts().MatchString(filepath.Base(path))
	}
	return info.Size() <= small && (r.held[filepath.Dir(path)] || namesPrompts().MatchString(filepath.Base(path)))
}

// A round of searching takes the stretches of some size in some of the files.
type round struct {
	in    func(*RepositoryFile) bool
	least int
}

// rounds take long stretches before those that may be chance, and the sources before the files that may quote them.
var rounds = []round{
	{isSource, 2 * match.Telling},
	{mayBePrompt, 2 * match.Telling},
	{isSource, 0},
	{func(*RepositoryFile) bool { return true }, 2 * match.Telling},
	{mayBePrompt, 0},
}

func isSource(file *RepositoryFile) bool { return file.IsSource }

// mayBePrompt is false for a manual, and for JSON, which may be a saved request.
func mayBePrompt(file *RepositoryFile) bool {
	return paths.IsProse(file.Path) && filepath.Ext(file.Path) != ".json" && !asidePath().MatchString(file.name)
}

// A holder is a file with the stretches of output that it has.
type holder struct {
	*RepositoryFile
	stretches []match.Stretch
	// adds counts the letters that no file picked so far has.
	adds int
}

// loadHolders parses the fewest files that have all that can be found of some lines. It reports whether there were any.
func (s *Sources) loadHolders(lines map[string]bool, round round) (found bool) {
	search := match.NewSearch(slices.Sorted(maps.Keys(lines)))
	if search == nil {
		return false
	}
	r := s.repository
	holders := make([]*holder, len(r.files))
	lanes.Each(len(holders), func(i int) {
		holders[i] = &holder{RepositoryFile: r.files[i]}
		if round.in(r.files[i]) && !r.held[r.files[i].Path] && !r.passed[r.files[i].Path] {
			holders[i].stretches = search.In(r.files[i].digest, round.least)
		}
	})
	covered := make([]bool, search.Size())
	for {
		holders = slices.DeleteFunc(holders, func(h *holder) bool { return !h.addsTo(covered) })
		if len(holders) == 0 {
			return found
		}
		best := r.pick(holders)
		for _, stretch := range best.stretches {
			for i := stretch.From; i < stretch.To; i++ {
				covered[i] = true
			}
		}
		s.loadAlone(best.Path)
		found = true
	}
}

// large is the size of a file that takes a noticeable time to parse.
const large = 100 << 10

// addsTo reports whether the file has enough that is not covered. A few words in a large file are likely to be chance.
func (h *holder) addsTo(covered []bool) bool {
	h.adds = 0
	for _, stretch := range h.stretches {
		adds := 0
		for _, isCovered := range covered[stretch.From:stretch.To] {
			if !isCovered {
				adds++
			}
		}
		if adds >= min(match.Telling, stretch.To-stretch.From) {
			h.adds += adds
		}
	}
	return h.adds >= 2*match.Telling || h.adds > 0 && len(h.Text) < large
}

// pick returns the file that has most of the output. Of twins, such as the builds of one file, it
// returns the one that is likely to have run, and keeps later rounds from parsing the others.
func (r *repository) pick(holders []*holder) *holder {
	const chance = 2 // letters beside a literal that happen to be the output's next
	most := slices.MaxFunc(holders, func(a, b *holder) int { return a.adds - b.adds }).adds
	twins := those(holders, func(h *holder) bool { return h.adds >= most-chance })
	best := slices.MinFunc(twins, func(a, b *holder) int {
		return cmp.Or(slices.Compare(r.doubts(a.RepositoryFile), r.doubts(b.RepositoryFile)), b.adds-a.adds)
	})
	isNear := func(a, b int) bool { return 10*min(a, b) >= 9*max(a, b) }
	for _, h := range holders {
		if len(h.Text) >= large && isNear(len(h.Text), len(best.Text)) && isNear(h.adds, best.adds) {
			r.passed[h.Path] = true
		}
	}
	return best
}

var (
	builtPath = text.LazyRegexp(`/(?:dist|build|out|lib|cjs|esm|umd)/|\.(?:min|bundle)\.`)
	asidePath = text.LazyRegexp(`/(?:docs?|examples?|samples?|fixtures?|scripts|bench\w*)/|/(?:README|CHANGELOG)[^/]*$`)
)

// doubts are the reasons to think that a file has not run, the weightiest first.
func (r *repository) doubts(file *RepositoryFile) []int {
	count := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	path, entry, wantsCommonJS := file.name, "", false
	if r.entry != nil {
		entry, wantsCommonJS = r.entry.name, r.entry.isCommonJS()
	}
	shared := 0
	for shared < min(len(path), len(entry)) && path[shared] == entry[shared] {
		shared++
	}
	return []int{
		count(file != r.entry),
		-strings.Count(strings.TrimPrefix(path[:shared], "/"), "/"),
		len(asidePath().FindAllString(path, -1)),
		count(paths.LanguageOf(path) != paths.TypeScript && file.isCommonJS() != wantsCommonJS),
		len(builtPath().FindAllString(path, -1)),
		count(paths.LanguageOf(path) == paths.JavaScript),
	}
}

func (f *RepositoryFile) isCommonJS() bool {
	startsLine := func(word string) bool { return strings.HasPrefix(f.Text, word) || strings.Contains(f.Text, "\n"+word) }
	if extension := filepath.Ext(f.Path); extension != ".js" {
		return extension == ".cjs"
	}
	return !startsLine("import ") && !startsLine("export ") && !strings.Contains(f.Text, "export{")
}

// loadAlone parses one file of the repository, or its Go package, and none that it imports.
// In code that cannot be parsed, text is still placed by what stands between its quotes.
func (s *Sources) loadAlone(path string) {
	s.repository.held[path], s.repository.held[filepath.Dir(path)], s.matcher = true, true, nil
	if paths.LanguageOf(path) == paths.Text && paths.IsCode(path) {
		s.addUnparsed(path)
	} else if m := s.load(path); m != nil && len(m.Body.Kids) == 0 && paths.IsCode(path) {
		s.add(path, code.ReadQuoted(s.open(path)))
	}
}

// noteUnplaced adds the stretches of an output's lines that no text has taken.
func noteUnplaced(lines map[string]bool, output string, taken []bool) {
	from := 0
	for i := 0; i <= len(output); i++ {
		if i < len(output) && !taken[i] && output[i] != '\n' {
			continue
		}
		if i > from {
			lines[output[from:i]] = true
		}
		from = i + 1
	}
}
