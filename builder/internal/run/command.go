package run

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/standin"
)

// A Command is the user's own script or test run. It runs once, as it is and with no guard,
// and its prompts are the requests that it sends to a stand-in.
type Command struct {
	Line, Dir string
	Env       []string
	Timeout   time.Duration
	// Progress, if set, hears now and then how many requests have arrived.
	Progress func(requests int)
}

// maxPrinted ends a command that prints without end, long before its time is up.
const maxPrinted = 256 << 20

// Capture returns the bodies that the command has sent, and how many requests that was. After
// an error they are those that had arrived.
func (c Command) Capture(ctx context.Context) (bodies [][]byte, count int, err error) {
	server, err := standin.Start()
	if err != nil {
		return nil, 0, err
	}
	defer server.Close()
	launch, output := shellLauncher(c.Line), &commandOutput{}
	launch.dir, launch.env = c.Dir, slices.Concat(c.Env, server.Env())
	failure := c.run(ctx, launch, server, output)
	count, strays := server.Count(), server.Strays()
	sent, fault := server.Take()
	for _, one := range sent {
		bodies = append(bodies, request.WithModel(one.Body, one.Model))
	}
	switch exit, exited := errors.AsType[*exec.ExitError](failure); {
	case ctx.Err() != nil:
		err = ctx.Err()
	case fault != nil:
		err = fmt.Errorf("%s: %w", launch.name, fault)
	case exited && exit.Exited() && count > 0:
		err = fmt.Errorf("%s failed: %w%s\n%s", launch.name, failure, output.quoted(), halfway)
	case failure != nil && count > 0:
		err = fmt.Errorf("%s failed: %w%s", launch.name, failure, output.quoted())
	case failure != nil:
		err = fmt.Errorf("%s failed: %w%s\nno request arrived%s\n%s", launch.name, failure, output.quoted(), askedInVain(strays), likelyCauses)
	case count == 0:
		err = fmt.Errorf("no request arrived from %s%s\n%s", launch.name, askedInVain(strays), likelyCauses)
	}
	return bodies, count, err
}

const halfway = `it may have stopped before it had sent all its requests. The stand-in answers "ok" to each and calls no tool;
if that is the cause, as when a test checks the answer, add || true to the command`

const likelyCauses = `it has to call the model, with an SDK that reads its base URL from the environment. The likely causes:
  - its tests mock the client: name a test or a script that uses the real one, which needs no key here
  - the base URL is written in the code or in a config file: have that read $PROMPTSCOPE_URL ($PROMPTSCOPE_URL/v1 for OpenAI's)
  - it loads a .env file over the environment, or starts its work with an empty environment, as in a container
  - it answers from a cache of its own, as go test does without -count=1
  - it waits for input, and its stdin is empty: pipe a message in, as in echo hello | CMD`

func askedInVain(strays []string) string {
	if len(strays) == 0 {
		return ""
	}
	return "\nit asked the stand-in for what that does not serve: " + strings.Join(strays, ", ")
}

func (c Command) run(ctx context.Context, launch launcher, server *standin.Server, output *commandOutput) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("timed out: over the time limit of %s, which --timeout sets", c.Timeout))
	defer cancel()
	cmd := launch.command(ctx)
	output.overflow, cmd.Stdout, cmd.Stderr = stop, output, output
	wait, err := launch.start(cmd)
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- wait() }()
	ticks, full := time.Tick(100*time.Millisecond), server.Full()
	for {
		select {
		case <-ticks:
			if c.Progress != nil {
				c.Progress(server.Count())
			}
		case <-full:
			full = nil
			stop(nil) // the stand-in says why
		case err := <-ended:
			if errors.Is(err, exec.ErrWaitDelay) {
				return nil // a server that it started has held its output open, and is gone now
			}
			if err != nil && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return err
		}
	}
}

// commandOutput keeps the end of both streams, to be shown if the command fails.
type commandOutput struct {
	tailBuffer
	size     int
	overflow context.CancelCauseFunc
}

func (o *commandOutput) Write(p []byte) (int, error) {
	if o.size += len(p); o.size > maxPrinted {
		o.overflow(fmt.Errorf("it has printed over %d MiB", maxPrinted>>20))
	}
	return o.tailBuffer.Write(p)
}
