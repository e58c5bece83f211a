package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/run"
)

// The time limits, where Timeout gives none.
const (
	answerTimeout  = 30 * time.Second
	commandTimeout = 10 * time.Minute
)

// RunsCode reports whether the prompts come from the user's own code: a builder, or commands.
func (p *Project) RunsCode() bool { return p.HasBuilder() || p.Run != nil }

// Capture runs the commands of Run, and returns the opened source with the requests that they have
// sent. After an error it has those that had arrived. A project with no command has nothing to capture.
func (p *Project) Capture(ctx context.Context, source builder.Source, progress func(requests int)) (builder.Source, error) {
	if p.Run == nil {
		return source, nil
	}
	files := p.openSourceFiles()
	files.Repository, files.Commands = p.Watch == nil, p.Run
	go files.Prepare()
	bodies, count, failure := p.runCommands(ctx, progress)
	requests, err := request.Sent("<run>", bodies)
	if err == nil && requests == nil {
		err = errors.New("the requests that arrived have no prompt: no system text, no tools and no user's text")
	}
	source = source.WithSent(requests, count)
	source.Files = files
	if err = cmp.Or(failure, err); err == nil {
		source.Set, err = pinned(source.Pack, p.Sets)
	}
	return source, err
}

func (p *Project) runCommands(ctx context.Context, progress func(requests int)) (bodies [][]byte, count int, err error) {
	for _, line := range p.Run {
		command := run.Command{Line: line, Dir: p.dir, Env: p.env, Timeout: cmp.Or(p.Timeout, commandTimeout)}
		if progress != nil {
			command.Progress = func(requests int) { progress(count + requests) }
		}
		sent, more, err := command.Capture(ctx)
		for _, body := range sent {
			if p.base != nil { // the copy's own path is no change
				body = bytes.ReplaceAll(body, []byte(p.base.dir), []byte(p.base.workTree))
			}
			bodies = append(bodies, body)
		}
		if count += more; err != nil {
			return bodies, count, err
		}
	}
	return bodies, count, nil
}
