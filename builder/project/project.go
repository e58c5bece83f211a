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
	Sets, Values          []string
	Timeout               time.Duration
	// File is a finished prompt, or "-" for stdin.
	File  string
	Watch []string
	Stdin *Stdin
	// Gating makes it an error to fall back to the built-in pack while one of the
	// user's lies nearby.
	Gating bool

	Workspace, Host, Snapshot, Message string
	Skills                             []string

	// The turn around the prompt. Window is 0 for a command that has none.
	History         string
	Window, Reserve int
	Heartbeat       bool

	// dir is where the builder runs, if not here.
	dir       string
	resources *resources
}

// Open loads the pack, and all else that the project names.
func (p *Project) Open() (builder.Source, error) {
	p.held() // before any copy is made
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
	files, err := p.TakePack(args)
	if err == nil {
		files, err = Expand(files)
	}
	if err != nil {
		return nil, err
	}
	p.Gating = len(files) == 0
	if !p.Gating {
		p.File, files = files[0], files[1:]
	}
	source, err := p.Open()
	sources := []builder.Source{source}
	for i := 0; err == nil && i < len(files); i++ {
		source.File, err = p.Stdin.ReadText(files[i])
		sources = append(sources, source)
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
