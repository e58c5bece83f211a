package find

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/lanes"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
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
	// functions are those that the builder's name stands for, and woken those that only their text has led to.
	functions, woken []*code.Node
	named            map[*code.Module]trail
	// filesOf has the text files that each string may name.
	filesOf map[*code.Node][]string
	listing *listing
	// namedBy has a string of a command's sources for each file that they name, and scanned counts the modules that were searched.
	namedBy map[*code.Module]*code.Node
	scanned int
	// sought is the output that others were searched for, and unparsed the code in languages that have no reader.
	sought   map[string]bool
	unparsed []string
	// traced has the marks that runs report if they evaluate them, and evaluated those that they have.
	traced    func(mark string) bool
	evaluated map[string]bool

	// The rest is made anew whenever the sources grow.
	index      *index
	all        []*Passage
	neighbours map[neighbourhood][]*Passage
	// sizes counts the passages of each definition.
	sizes map[*code.Node]int
}

// NewSources starts with nothing read. Root is the top of the project.
func NewSources(root, workingDir string, readPython func(path string, file *text.File) (*code.PythonTree, error)) *Sources {
	return &Sources{
		named: map[*code.Module]trail{}, filesOf: map[*code.Node][]string{}, namedBy: map[*code.Module]*code.Node{},
		evaluated: map[string]bool{}, sought: map[string]bool{}, traced: func(string) bool { return false },
		finder: finder{
			library:      &library{root: root, workingDir: workingDir, readPython: readPython, modules: map[string]*code.Module{}, grafts: map[*code.Node][]*code.Node{}},
			printsPrompt: true, ranks: map[*code.Node]int{}, resolved: map[*code.Node][]*code.Node{}, passages: map[*code.Node]*Passage{},
			reads: map[string]trail{}, fields: map[string][]waiting{}, passed: map[*code.Node][]waiting{}, uses: map[*code.Node]trail{}, keys: map[string][]string{}, computed: map[string]bool{},
		},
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
		case isText && paths.IsProse(path) && (inProject || named), isText && inProject && !named && s.hasTemplateTags(path):
			s.opened, s.index = append(s.opened, path), nil
			slices.Sort(s.opened)
		case named && isText:
			s.addUnparsed(path)
		case named:
			s.load(path)
			s.index = nil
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
			s.passage(n).role = silent
		}
		s.unparsed, s.index = append(s.unparsed, file.Name), nil
	}
}

// A Run is one output of the builder.
type Run struct {
	Text string
	// Values are the ranges, in order, that params are known to have supplied.
	Values []text.Span
	// Evaluated has the marks of the strings that the runtime has evaluated.
	Evaluated string

	// Place fills in where the text is written, and the passages that it shows whole.
	Spans []text.Span
	Shown []*Passage
}

// Place finds the passages in some runs, and returns what they reach between them.
func (s *Sources) Place(runs ...*Run) *Reach {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, run := range runs {
		for mark := range strings.FieldsSeq(run.Evaluated) {
			s.evaluated[mark] = true
		}
	}
	for {
		if s.index == nil {
			s.arrange()
		}
		reach := &Reach{Unknown: slices.Clone(s.faults), Unparsed: s.unparsed, shown: map[*fragment]bool{}, library: s.library}
		strays, grown := map[*Passage]bool{}, false
		for batch := range slices.Chunk(runs, 256) {
			matched := make([]*matching, len(batch))
			lanes.Each(len(batch), func(i int) { matched[i] = s.match(batch[i]) })
			for _, m := range matched {
				s.credit(m, reach, strays)
				grown = s.lookElsewhere(m) || grown
			}
		}
		if s.wake(strays) || grown {
			s.index = nil
			continue
		}
		for _, p := range s.all {
			if p.role == counted {
				reach.All = append(reach.All, p)
			}
			if p.role == counted && slices.ContainsFunc(p.fragments, func(f *fragment) bool { return !reach.shown[f] }) {
				reach.Unreached = append(reach.Unreached, p)
			}
		}
		return reach
	}
}

func (s *Sources) credit(m *matching, reach *Reach, strays map[*Passage]bool) {
	m.Shown = slices.Clone(m.proven)
	claimed := map[*Passage]int{}
	for _, p := range m.proven {
		claimed[p] = len(p.fragments)
		for _, f := range p.fragments {
			reach.shown[f] = true
		}
	}
	for _, o := range m.claims {
		reach.shown[o.fragment] = true
		claimed[o.of]++
		switch {
		case claimed[o.of] != len(o.of.fragments):
		case o.of.role == counted:
			m.Shown = append(m.Shown, o.of)
		case o.of.role == dormant && m.valueAt(o.from).End < o.to:
			strays[o.of] = true
		}
	}
}

// likely is false for a passage that nothing leads to, or that no run has evaluated.
func (s *Sources) likely(p *Passage) bool {
	return p.role != dormant && (p.node.Mark == "" || s.evaluated[p.node.Mark] || !s.traced(p.node.Mark))
}

// arrange follows all that there is to follow, and indexes every string of the sources.
func (s *Sources) arrange() {
	if s.entry == nil {
		s.loadNamedFiles()
	}
	for steps := -1; steps < s.steps; {
		steps = s.steps
		s.followFiles()
		s.followAdditions()
		s.followCalledObjects()
		s.followSubclasses()
		if s.entry == nil {
			s.followTemplateFields()
		}
	}
	s.all, s.neighbours, s.sizes = nil, map[neighbourhood][]*Passage{}, map[*code.Node]int{}
	for _, m := range s.loaded {
		for _, n := range m.Texts {
			if s.grafts[n] != nil {
				continue
			}
			p := s.passage(n)
			if p.cut(s.replaced); p.letters > 0 && p.At().File != nil {
				s.all = append(s.all, p)
			}
		}
	}
	slices.SortStableFunc(s.all, func(a, b *Passage) int {
		return cmp.Or(strings.Compare(a.At().File.Name, b.At().File.Name), a.At().Offset-b.At().Offset)
	})
	for _, p := range s.all {
		if p.role == counted {
			s.sizes[p.definition]++
		}
		if p.role == counted && p.letters >= telling {
			k := neighbourhoodOf(p.node.Branch, p)
			s.neighbours[k] = append(s.neighbours[k], p)
		}
	}
	markUnique(s.all)
	s.markNames()
	s.index = newIndex(s.all)
}

// lookElsewhere reads each loaded file that holds a stretch of output which is not placed yet.
func (s *Sources) lookElsewhere(m *matching) (grown bool) {
	const stretch = 24
	offset, before := 0, len(s.loaded)
	for line := range strings.Lines(m.Text) {
		start, words := offset+strings.IndexFunc(line, isLetter), strings.TrimLeftFunc(line, func(r rune) bool { return !isLetter(r) })
		offset += len(line)
		if len(s.others) == 0 || len(words) < stretch || m.taken[start] || s.sought[words[:stretch]] {
			continue
		}
		s.sought[words[:stretch]] = true
		for _, path := range s.others {
			if file := s.open(path); file != nil && strings.Contains(file.Text, words[:stretch]) {
				s.load(path)
			}
		}
	}
	return len(s.loaded) > before
}
