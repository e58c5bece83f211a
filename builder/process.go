package builder

import (
	"cmp"
	"context"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/passage"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A process is a Program that runs once for identical params, and knows its own sources.
type process interface {
	Program
	Flag() string
	Persistent() bool
	Imports() []string
	Unguarded() string
	Ask(ctx context.Context, params []byte) (program.Answer, error)
	Sources() *passage.Sources
	ProtocolErrors() <-chan error
	Close()
}

func (s Source) process() process {
	if p, ok := s.Program.(process); ok {
		return p
	}
	return &inProcess{program: s.Program}
}

// Runner returns the source's Program if that runs a command or a file, and else nil.
//
// Deprecated: use the source's own methods: Afresh, Close, ProgramFiles and ProtocolErrors.
func (s Source) Runner() *program.Runner {
	runner, _ := s.Program.(*program.Runner)
	return runner
}

// Afresh returns the source with a builder that shares no process and no result with
// this one's, and is closed with it. It is false for a Program that has no process.
func (s Source) Afresh() (Source, bool) {
	runner, ok := s.Program.(*program.Runner)
	if ok {
		s.Program = runner.Afresh()
	}
	return s, ok
}

// Close ends the processes of the source's builder, if it has any.
func (s Source) Close() { s.process().Close() }

// Unguarded says what the builder can do on this system that the user has not allowed, if
// anything. It must then be given no value that we have made up.
func (s Source) Unguarded() string { return s.process().Unguarded() }

// ProgramFiles returns the project files that the builder has used so far.
func (s Source) ProgramFiles() []string { return s.process().Imports() }

// ProtocolErrors gets an error when a worker has written a line that nobody asked for.
// It is nil for a source that has no worker.
func (s Source) ProtocolErrors() <-chan error { return s.process().ProtocolErrors() }

// Remembering returns the source with a Program that runs once for identical params.
func (s Source) Remembering() Source {
	if s.Program != nil {
		s.Program, s.markdown = s.process(), cmp.Or(s.markdown, new(text.MarkdownMemo))
	}
	return s
}

// inProcess is a Program of a library user's own.
type inProcess struct {
	program Program
	runs    sync.Map
}

func (p *inProcess) Run(ctx context.Context, params []byte) (*text.File, error) {
	run, _ := p.runs.LoadOrStore(string(params), sync.OnceValues(func() (*text.File, error) { return p.program.Run(ctx, params) }))
	return run.(func() (*text.File, error))()
}

func (p *inProcess) Ask(ctx context.Context, params []byte) (program.Answer, error) {
	output, err := p.Run(ctx, params)
	return program.Answer{Output: output}, err
}

func (*inProcess) Flag() string                 { return "--exec" }
func (*inProcess) Persistent() bool             { return false }
func (*inProcess) Imports() []string            { return nil }
func (*inProcess) Sources() *passage.Sources    { return nil }
func (*inProcess) ProtocolErrors() <-chan error { return nil }
func (*inProcess) Unguarded() string            { return "" }
func (*inProcess) Close()                       {}
