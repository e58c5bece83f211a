package project

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/text"
)

// resources are what a project has started or made, and has to end. Copies of a
// project share them.
type resources struct {
	mu        sync.Mutex
	runners   []*run.Runner
	files     []*run.SourceFiles
	checkouts []*checkout
	// function is the one that the runners which are gone have called.
	function string
}

// HasBuilder reports whether the text comes from the user's own code.
func (p *Project) HasBuilder() bool { return p.Builder != "" || p.Worker != "" || p.Exec != "" }

// Unguarded says what the builder can do on this system that the user has not allowed, if anything.
func (p *Project) Unguarded() (string, error) {
	g, err := guard.New(guard.Allowed{Write: p.AllowWrite, Network: p.AllowNetwork}, p.dir)
	if err != nil {
		return "", err
	}
	defer g.Close()
	return g.Gap(), nil
}

// Pipe sends some input through a command of the user's, which runs as it is, and returns what that prints.
func (p *Project) Pipe(ctx context.Context, command string, input []byte) (*text.File, error) {
	return run.Shell(ctx, command, input, cmp.Or(p.Timeout, answerTimeout))
}

// builderFunction splits FILE#NAME. A file's own name may hold a "#".
func (p *Project) builderFunction() (file, name string) {
	if i := strings.LastIndexByte(p.Builder, '#'); i >= 0 && !exists(p.Builder) {
		return p.Builder[:i], p.Builder[i+1:]
	}
	return p.Builder, ""
}

// BuilderFile returns the file that Builder names.
func (p *Project) BuilderFile() string {
	file, _ := p.builderFunction()
	return file
}

// NameFunction makes Builder name the function that its runs have called, so that it
// still means that one when the file has more.
func (p *Project) NameFunction() {
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	owned.noteFunction()
	if file, name := p.builderFunction(); file != "" && name == "" && owned.function != "" {
		p.Builder = file + "#" + owned.function
	}
}

func (r *resources) noteFunction() {
	for _, runner := range r.runners {
		r.function = cmp.Or(r.function, runner.Function())
	}
}

func (p *Project) openBuilder(pack *builder.Pack) (runner *run.Runner, err error) {
	switch {
	case p.Builder != "" && p.Worker+p.Exec != "", p.Worker != "" && p.Exec != "":
		return nil, errors.New("--builder, --worker and --exec each name the builder; give one of them")
	case p.Exec != "":
		runner = run.NewRunner(p.Exec, cmp.Or(p.Timeout, answerTimeout))
	case p.Worker != "":
		runner = run.NewWorker(p.Worker, cmp.Or(p.Timeout, answerTimeout))
	default:
		file, name := p.builderFunction()
		if runner, err = run.NewBuilder(file, name, cmp.Or(p.Timeout, answerTimeout)); err != nil {
			return nil, err
		}
	}
	if runner.Guard, err = guard.New(guard.Allowed{Write: p.AllowWrite, Network: p.AllowNetwork}, p.dir); err != nil {
		return nil, err
	}
	runner.Dir, runner.Env = p.dir, p.env
	p.fillIn(runner.Files)
	if p.base != nil {
		runner.Copy, runner.Original = p.base.dir, p.base.workTree
	}
	for _, param := range pack.Params {
		runner.Params = append(runner.Params, param.Name)
	}
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	owned.runners = append(owned.runners, runner)
	return runner, nil
}

func (p *Project) fillIn(files *run.SourceFiles) {
	files.Dir, files.Env, files.Watch = p.dir, p.env, p.Watch
}

// openSourceFiles is for prompts that come with no builder.
func (p *Project) openSourceFiles() *run.SourceFiles {
	files, owned := &run.SourceFiles{}, p.owned()
	p.fillIn(files)
	owned.mu.Lock()
	defer owned.mu.Unlock()
	owned.files = append(owned.files, files)
	return files
}

func (p *Project) owned() *resources {
	if p.resources == nil {
		p.resources = &resources{}
	}
	return p.resources
}

// Finish checks that every worker kept to the protocol. A command calls it before
// it reports anything.
func (p *Project) Finish() (err error) {
	for _, runner := range p.owned().runners {
		err = cmp.Or(err, runner.Finish())
	}
	return cmp.Or(err, p.checkBaseImports())
}

// Release ends the processes of a source that the project opened, and lets go of its outputs.
func (p *Project) Release(source builder.Source) {
	source.Process().Close()
	if files, ok := source.Files.(*run.SourceFiles); ok {
		files.Close()
	}
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	owned.noteFunction()
	owned.runners = slices.DeleteFunc(owned.runners, func(r *run.Runner) bool { return source.Program == builder.Program(r) })
	owned.files = slices.DeleteFunc(owned.files, func(f *run.SourceFiles) bool { return source.Files == builder.SourceFiles(f) })
}

// Close ends every process, and removes every temporary folder.
func (p *Project) Close() {
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	for _, runner := range owned.runners {
		runner.Close()
	}
	for _, files := range owned.files {
		files.Close()
	}
	for _, c := range owned.checkouts {
		if c.scratch != nil {
			c.scratch.Remove()
		}
	}
	owned.runners, owned.files, owned.checkouts = nil, nil, nil
}
