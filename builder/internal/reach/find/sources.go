package find

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/internal/reach/match"
	"github.com/remoteclaw/promptscope/builder/lanes"
)

// Sources are the files that one builder's text is written in. They are safe for
// concurrent use, and grow as runs open more files or show more text.
type Sources struct {
	mu sync.Mutex
	finder
	// entry is the module of the builder's function. It is nil for a command.
	entry *code.Module
	// opened are the text files that runs have read, and others the code that they have loaded.
	opened, others []string
	// bundled are the files of a JavaScript builder, and declared the types in them.
	bundled  []string
	declared map[string][]string
	// public remembers which constants are no secrets, since that is slow to tell.
	public map[*code.Node]bool
	// functions are those that the builder's name stands for, and woken those that only their text has led to.
	functions, woken []*code.Node
	named            map[*code.Module]trail
	// filesOf has the text files that each string may name.
	filesOf map[*code.Node][]string
	listing *listing
	// namedBy has a string of a command's sources for each file that they name,
	// and scanned counts the modules that were searched.
	namedBy map[*code.Module]*code.Node
	scanned int
	// sought is the output that others were searched for, and unparsed the code in languages that have no reader.
	sought   map[string]bool
	unparsed []string
	runtime  match.Runtime
	// repository is set for a command whose sources nobody has named.
	repository *repository

	// The rest is made anew whenever the sources grow.
	matcher *match.Matcher
	all     []*Passage
	// expected are those of them that the finder has been led to.
	expected []*Passage
}

// NewSources starts with nothing read. Root is the top of the project.
func NewSources(root, workingDir string, readPython pythonReader) *Sources {
	return &Sources{
		named: map[*code.Module]trail{}, filesOf: map[*code.Node][]string{}, namedBy: map[*code.Module]*code.Node{},
		sought: map[string]bool{}, public: map[*code.Node]bool{},
		runtime: match.Runtime{Reports: func(string) bool { return false }, Evaluated: map[string]bool{}},
		finder: newFinder(&library{
			root: root, workingDir: workingDir, readPython: readPython,
			modules: map[string]*code.Module{}, grafts: map[*code.Node][]*code.Node{},
		}),
	}
}

// Add takes files that a run has loaded or read, or that the user has named.
func (s *Sources) Add(files []string, named bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range files {
		_, inProject := paths.Within(s.root, path)
		switch isText := paths.LanguageOf(path) == paths.Text; {
		case slices.Contains(s.opened, path) || slices.Contains(s.others, path):
		case isText && paths.IsProse(path) && (inProject || named),
			isText && inProject && !named && s.hasTemplateTags(path):
			s.opened, s.matcher = append(s.opened, path), nil
			slices.Sort(s.opened)
		case named && isText:
			s.addUnparsed(path)
		case named:
			s.load(path)
			s.matcher = nil
		case paths.LanguageOf(path) == paths.Python:
			s.others = append(s.others, path)
		}
	}
}

// hasTemplateTags tells a template of any name from the other files that a run reads, such as .env.
func (s *Sources) hasTemplateTags(path string) bool {
	file := s.open(path)
	return file != nil && code.HasTemplateTags(file.Text)
}

// addUnparsed lets findings point into code that has no reader, by what stands between its quotes.
func (s *Sources) addUnparsed(path string) {
	if file := s.open(path); file != nil && s.modules[path] == nil {
		for _, n := range s.add(path, code.ReadQuoted(file)).Texts {
			s.passage(n).Role = match.Silent
		}
		s.unparsed, s.matcher = append(s.unparsed, file.Name), nil
	}
}

// A Run is one output of the builder. Place fills in the passages that it shows whole.
type Run struct {
	reach.Run
	Shown []*Passage
}

// Place finds the passages in a run, and returns all that the sources are known to have.
func (s *Sources) Place(run *Run) (all []*Passage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, result := s.place([]*reach.Run{&run.Run})
	for _, t := range result.Whole {
		run.Shown = append(run.Shown, s.passages[t.Node])
	}
	return s.counted()
}

func (s *Sources) counted() []*Passage {
	return slices.Clip(s.expected)
}

// place matches some runs until they lead to nothing new. It returns what they show between them, and the last result.
func (s *Sources) place(runs []*reach.Run) (shown match.Shown, last *match.Result) {
	for _, run := range runs {
		for mark := range strings.FieldsSeq(run.Evaluated) {
			s.runtime.Evaluated[mark] = true
		}
	}
	for searched := 0; ; {
		if s.matcher == nil {
			s.arrange()
		}
		shown = match.Shown{}
		strays, unplaced, modules := map[*Passage]bool{}, map[string]bool{}, len(s.loaded)
		for batch := range slices.Chunk(runs, 256) {
			results := make([]*match.Result, len(batch))
			lanes.Each(len(batch), func(i int) { results[i] = s.matcher.Match(batch[i]) })
			for i, result := range results {
				shown.Add(result)
				for _, t := range result.Strays {
					strays[s.passages[t.Node]] = true
				}
				s.lookElsewhere(batch[i].Text, result.Taken)
				if last = result; s.repository != nil {
					noteUnplaced(unplaced, batch[i].Text, result.Taken)
				}
			}
		}
		grew := s.wake(s.beyondChance(strays)) || len(s.loaded) > modules
		for ; !grew && s.repository != nil && searched < len(rounds); searched++ {
			grew = s.loadHolders(unplaced, rounds[searched])
		}
		if !grew && !s.wake(strays) {
			return shown, last
		}
		s.matcher = nil
	}
}

// arrange follows all that there is to follow, and indexes every string of the sources.
func (s *Sources) arrange() {
	if s.entry == nil && s.repository == nil {
		s.loadNamedFiles()
	}
	for steps := -1; steps < s.steps; {
		steps = s.steps
		s.followCarriers()
		s.followFiles()
		s.followAdditions()
	}
	s.all = nil
	for _, m := range s.loaded {
		// A template never shows whole, so its parts are sought instead. Reading it adds them to the list.
		for i := 0; i < len(m.Texts); i++ {
			n := m.Texts[i]
			if s.isTemplate(n) {
				continue
			}
			p := s.passage(n)
			if p.Cut(s.replaced); p.Size() > 0 && p.At().File != nil {
				s.all = append(s.all, p)
			}
		}
	}
	slices.SortStableFunc(s.all, func(a, b *Passage) int {
		return cmp.Or(strings.Compare(a.At().File.Name, b.At().File.Name), a.At().Offset-b.At().Offset)
	})
	s.expected = those(s.all, func(p *Passage) bool { return p.Role == match.Counted })
	texts := make([]*match.Text, len(s.all))
	for i, p := range s.all {
		texts[i] = &p.Text
	}
	s.matcher = match.New(texts, &s.runtime)
}

// lookElsewhere reads each loaded file that holds a stretch of output which is not placed yet.
func (s *Sources) lookElsewhere(output string, taken []bool) {
	const stretch = 24
	offset := 0
	for line := range strings.Lines(output) {
		words := strings.TrimLeftFunc(line, func(r rune) bool { return !match.IsLetter(r) })
		offset += len(line)
		if len(s.others) == 0 || len(words) < stretch || taken[offset-len(words)] || s.sought[words[:stretch]] {
			continue
		}
		s.sought[words[:stretch]] = true
		for _, path := range s.others {
			if file := s.open(path); file != nil && strings.Contains(file.Text, words[:stretch]) {
				s.load(path)
			}
		}
	}
}
