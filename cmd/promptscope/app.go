package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

const (
	exitClean       = 0
	exitFindings    = 1
	exitCannotRun   = 2
	exitInterrupted = 130
)

const gracePeriod = 500 * time.Millisecond

// errFindings ends a command that has already reported why it fails.
var errFindings = errors.New("findings")

// version is stamped in by a release build.
var version string

// An app is one run of the command line.
type app struct {
	stdin  *project.Stdin
	stdout *bufio.Writer
	stderr io.Writer
	// outIsTerminal is about stdout, which is buffered here.
	outIsTerminal bool
	// showsList is set while the list of prompts has the terminal.
	showsList bool
	mu        sync.Mutex
	// projects are what the command has opened, and has to close.
	projects []*project.Project
	// secrets are masked in errors.
	secrets []string
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: &project.Stdin{Stream: stdin}, stdout: bufio.NewWriter(stdout), stderr: stderr, outIsTerminal: isTerminal(stdout)}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.stdout)
	root.SetErr(stderr)
	err := root.Execute()
	a.close()
	if flushErr := a.stdout.Flush(); flushErr != nil {
		err = fmt.Errorf("cannot write the result: %w", flushErr)
	}
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	a.say("%v", err)
	return exitCannotRun
}

// settled returns the error of some work, or else that of the workers which did it.
func (a *app) settled(err error) error {
	for _, p := range a.projects {
		if err == nil {
			err = p.Finish()
		}
	}
	return err
}

func (a *app) own(p *project.Project) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.projects = append(a.projects, p); p.RunsCode() {
		collectRarely()
	}
}

func (a *app) close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, p := range a.projects {
		p.Close()
	}
}

func (a *app) masked(s string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return lint.Mask(s, a.secrets...)
}

// say writes to stderr.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.stderr, "promptscope: "+text.Visible(a.masked(fmt.Sprintf(format, args...))))
}

// print writes lines to stdout. A failed write is reported when it is flushed.
func (a *app) print(format string, args ...any) {
	fmt.Fprintln(a.stdout, text.Visible(fmt.Sprintf(format, args...)))
}

// interruptible returns a context that a signal cancels, so that child processes
// can be ended first. Until it is called, Ctrl-C simply ends the program.
func (a *app) interruptible() (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		defer signal.Stop(signals)
		select {
		case <-signals:
			cancel()
			// Children end at once, but a count of a huge text does not look up.
			time.AfterFunc(gracePeriod, func() {
				a.close()
				os.Exit(exitInterrupted)
			})
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func versionString() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return cmp.Or(version, "dev")
}
