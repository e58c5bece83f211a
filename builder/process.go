package builder

import (
	"cmp"
	"context"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A process is a Program that runs once for identical params, and knows its own sources.
type process interface {
	Program
	Flag() string
	Persistent() bool
	Imports() []string
	Unguarded() string
	Ask(ctx context.Context, params []byte) (run.Answer, error)
	Sources() *find.Sources
	ProtocolErrors() <-chan error
	Close()
}

func (s Source) process() process {
	if p, ok := s.Program.(process); ok {
		return p
	}
	return &inProcess{program: s.Program}
}

// A ThrownError is the builder's own refusal of some params.
type ThrownError = run.ThrownError

// Urgent marks work that somebody is waiting for.
func Urgent(ctx context.Context) context.Context { return run.Urgent(ctx) }

// Afresh returns the source with a builder that shares no process and no result with
// this one's, and is closed with it. It is false for a Program that has no process.
func (s Source) Afresh() (Source, bool) {
	runner, ok := s.Program.(*run.Runner)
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
	once, _ := p.runs.LoadOrStore(string(params), sync.OnceValues(func() (*text.File, error) { return p.program.Run(ctx, params) }))
	return once.(func() (*text.File, error))()
}

func (p *inProcess) Ask(ctx context.Context, params []byte) (run.Answer, error) {
	output, err := p.Run(ctx, params)
	return run.Answer{Output: output}, err
}

func (*inProcess) Flag() string                 { return "--exec" }
func (*inProcess) Persistent() bool             { return false }
func (*inProcess) Imports() []string            { return nil }
func (*inProcess) Sources() *find.Sources       { return nil }
func (*inProcess) ProtocolErrors() <-chan error { return nil }
func (*inProcess) Unguarded() string            { return "" }
func (*inProcess) Close()                       {}
