package builder

import (
	"context"
	"errors"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Program builds a prompt from params, given as JSON.
type Program interface {
	Run(ctx context.Context, params []byte) (*text.File, error)
}

// A Process is a Program that runs outside this one, and only once for identical params and variables.
type Process interface {
	Program
	// Build is Run in an environment, with what else is known of the run. The label ends any error that shows only later.
	Build(ctx context.Context, params []byte, env environ.Changes, label string) (Answer, error)
	// Flag names it as the command line does.
	Flag() string
	// Persistent reports whether one process builds many prompts, so that a run is cheap.
	Persistent() bool
	// Afresh returns one that shares no process and no result with it, and is closed with it; or nil.
	Afresh() Process
	// Forget drops its results, so that the same process is asked again.
	Forget()
	// Unguarded says what it can do on this system that the user has not allowed, if anything.
	Unguarded() string
	// ProtocolErrors gets an error when a worker has written a line that nobody asked for.
	ProtocolErrors() <-chan error
	Close()
}

// An Answer is what one run of a Process gave.
type Answer struct {
	Output *text.File
	Origin Origin
	// HalfPair means that it had half of a surrogate pair, for which Output has U+FFFD.
	HalfPair bool
	// Evaluated has the marks of the strings that the runtime has evaluated.
	Evaluated string
	// Refused words what the guard has kept the run from.
	Refused []string
}

// An Origin says where a builder's answer was taken from.
type Origin int

const (
	// Returned is what the builder has returned or printed.
	Returned Origin = iota
	// Sent is the largest request that it has sent to the stand-in.
	Sent
	// ReturnedOverSent is what it has returned, where that is larger than each request that it has sent.
	ReturnedOverSent
)

// Read returns the request that an answer of this origin is, or nil. It is for promptscope's own packages.
func (o Origin) Read(output *text.File) (*request.Request, error) {
	if o != Sent {
		return request.Parse(output)
	}
	all, err := request.Sent(output.Name, [][]byte{[]byte(output.Text)})
	if len(all) == 0 {
		return nil, err
	}
	return all[0], err
}

func (o Origin) notes() []string {
	switch o {
	case Sent:
		return []string{"the builder calls the model: the prompt is the largest request that it sent to the stand-in"}
	case ReturnedOverSent:
		return []string{"the builder calls the model: the prompt is what it returned, which is larger than any request that it sent"}
	}
	return nil
}

// A ThrownError is the builder's own refusal of some params, which leaves it able to go on.
type ThrownError struct{ Message string }

func (e *ThrownError) Error() string { return e.Message }

type urgentKey struct{}

// Urgent marks work that somebody is waiting for, which must not stand in line behind a sweep.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

// IsUrgent reports whether work is so marked.
func IsUrgent(ctx context.Context) bool { return ctx.Value(urgentKey{}) != nil }

// Process returns what runs the source's Program. Where there is none, it has nothing to tell.
func (s Source) Process() Process {
	if p, ok := s.Program.(Process); ok {
		return p
	}
	return &inProcess{Program: s.Program}
}

// inProcess is a Program of a library user's own.
type inProcess struct {
	Program
	outputs sync.Map
}

func (p *inProcess) Build(ctx context.Context, params []byte, env environ.Changes, _ string) (Answer, error) {
	if len(env) > 0 {
		return Answer{}, errors.New("$env needs a builder with a process of its own: --builder, --worker or --exec")
	}
	lanes.Pass(ctx)
	once, _ := p.outputs.LoadOrStore(string(params), sync.OnceValues(func() (Answer, error) {
		output, err := p.Run(ctx, params)
		if err != nil {
			return Answer{}, err
		}
		return Answer{Output: text.NewOutput(output.Name, output.Text)}, nil
	}))
	return once.(func() (Answer, error))()
}

func (*inProcess) Flag() string                 { return "--exec" }
func (*inProcess) Persistent() bool             { return false }
func (*inProcess) Afresh() Process              { return nil }
func (p *inProcess) Forget()                    { p.outputs.Clear() }
func (*inProcess) Unguarded() string            { return "" }
func (*inProcess) ProtocolErrors() <-chan error { return nil }
func (*inProcess) Close()                       {}
