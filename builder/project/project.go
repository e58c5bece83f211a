// Package project opens what the user named: it finds the pack, the files, the
// builder and the inputs, and knows what to watch and how to reproduce a variant.
package project

import (
	"fmt"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder"
)

// A Project is what the user named. Each field stands for the flag of its name.
type Project struct {
	Pack, Params          string
	Builder, Worker, Exec string
	Run                   []string
	Sets, Values          []string
	Timeout               time.Duration
	AllowWrite            []string
	AllowNetwork          bool
	// Prompt names the entry of a repository that the project stands for, if any.
	Prompt string
	// File is a finished prompt, or "-" for stdin.
	File         string
	Watch, Tools []string
	Stdin        *Stdin
	// Gating makes it an error to fall back to the built-in pack while one of the
	// user's lies nearby.
	Gating bool

	Workspace, Host, Snapshot, Message string
	Skills                             []string

	// The turn around the prompt. Window is 0 for a command that has none.
	History         string
	Window, Reserve int
	Heartbeat       bool

	// LeftOut counts the files in the folders that OpenAll was given which are no prompts.
	LeftOut int

	// root is the repository for imports, if not the file's own.
	root string
	// dir is where the builder runs, if not here.
	dir string
	// base is the copy that the builder runs in, if any, and env what keeps it there.
	base *checkout
	env  []string
	// arguments are those that OpenAll was given.
	arguments []string
	resources *resources
}

// Open loads the pack, and all else that the project names.
func (p *Project) Open() (builder.Source, error) {
	p.owned() // before any copy is made
	for _, glob := range p.Watch {
		if matches, err := doublestar.FilepathGlob(glob, doublestar.WithNoFollow()); err != nil || len(matches) == 0 {
			return builder.Source{}, fmt.Errorf("--watch %s: no files match", glob)
		}
	}
	pack, err := p.LoadPack()
	if err != nil {
		return builder.Source{}, err
	}
	return p.OpenWith(pack)
}

// OpenAll returns the pack as one source, or a source for each prompt file among
// the arguments, which may be folders and globs.
func (p *Project) OpenAll(args []string) ([]builder.Source, error) {
	args, err := p.TakePack(args)
	if err != nil {
		return nil, err
	}
	found, err := Expand(args)
	if err != nil {
		return nil, err
	}
	p.arguments = args
	p.Gating, p.LeftOut = len(found.Files) == 0, found.LeftOut
	if p.Gating {
		source, err := p.Open()
		return []builder.Source{source}, err
	}
	p.File = found.Files[0]
	first, err := p.Open()
	sources := make([]builder.Source, len(found.Files))
	for i := 0; err == nil && i < len(sources); i++ {
		sources[i] = first
		if i > 0 {
			sources[i], err = p.openFile(first, found.Files[i])
		}
		sources[i] = sources[i].Ready()
	}
	return sources, err
}

// Reopen reads all but the pack again. Pinned toggles only say where a previewer
// starts, so it leaves them out.
func (p *Project) Reopen(pack *builder.Pack) (builder.Source, error) {
	later := *p
	later.Sets = nil
	return later.OpenWith(pack)
}
