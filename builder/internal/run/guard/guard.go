// Package guard starts a process that can read anything, but can write only to a few folders
// and can connect only to the ports that it is given. The system enforces that, on the process's children too.
package guard

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/scratch"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Allowed is what the user has lifted.
type Allowed struct {
	Write   []string
	Network bool
}

// A Guard is for the processes of one builder. Close it when they have ended.
type Guard struct {
	limits
	scratch *scratch.Folder
	env     []string
}

// limits are what the system is told.
type limits struct {
	// writable are real paths of files and folders that exist.
	writable []string
	// sockets is the one folder whose Unix sockets may be connected to.
	sockets string
	network bool
	// ports may be connected to over TCP all the same.
	ports []int
}

// New returns the guard for a builder that runs in dir.
func New(allowed Allowed, dir string) (*Guard, error) {
	g := &Guard{limits: limits{writable: []string{os.DevNull}, network: allowed.Network}}
	for _, path := range allowed.Write {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("--allow-write %s: no such file or folder; make it, or allow the folder above it", text.Relative(path))
		}
		g.writable = append(g.writable, paths.Real(path))
	}
	var err error
	if g.scratch, err = scratch.New(); err != nil {
		return nil, err
	}
	g.writable, g.sockets = append(g.writable, g.scratch.Path), g.scratch.Path
	g.addToolchains(dir)
	return g, nil
}

// Close removes the scratch folder.
func (g *Guard) Close() { g.scratch.Remove() }

// Scratch is the folder that the builder has for its TMPDIR.
func (g *Guard) Scratch() string { return g.scratch.Path }

// Start starts a command, as far guarded as this system can. It may connect to the given ports.
func (g *Guard) Start(cmd *exec.Cmd, ports ...int) error {
	cmd.Env = append(cmd.Environ(), g.env...)
	if holds := system(); !holds.writes && !holds.network {
		return cmd.Start()
	}
	own := g.limits
	own.ports = ports
	return own.start(cmd)
}

// Gap says what the builder can do here that the user has not allowed, or "" if there is nothing.
func (g *Guard) Gap() string {
	var can, flags []string
	if !system().writes && !g.writesAnywhere() {
		can, flags = append(can, "writing files"), append(flags, "--allow-write /")
	}
	if !system().network && !g.network {
		can, flags = append(can, "opening connections"), append(flags, "--allow-network")
	}
	if can == nil {
		return ""
	}
	return fmt.Sprintf("this system cannot keep a builder from %s (%s accepts that)", strings.Join(can, " or "), strings.Join(flags, " "))
}

func (l limits) writesAnywhere() bool {
	return slices.ContainsFunc(l.writable, func(path string) bool { return path == filepath.Dir(path) })
}

func (l limits) mayWrite(path string) bool {
	return slices.ContainsFunc(l.writable, func(allowed string) bool {
		_, inside := paths.Within(allowed, path)
		return inside
	})
}
