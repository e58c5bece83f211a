package guard

import (
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/remoteclaw/promptscope/builder/internal/scratch"
)

// halves says which halves of the guard hold.
type halves struct{ writes, network bool }

// system tries the guard before the first run, since a kernel may lack a half and say nothing.
var system = sync.OnceValue(func() halves {
	folder, err := scratch.New()
	if err != nil {
		return halves{}
	}
	defer folder.Remove()
	t, err := newTrial(folder.Path)
	if err != nil {
		return halves{}
	}
	defer t.server.Close()
	refused := t.attempt()
	return t.judge(refused)
})

// A trial is a guarded attempt to write one file that is allowed, to empty one that is not,
// and to connect to a server of our own.
type trial struct {
	limits
	allowed, forbidden string
	server             net.Listener
}

const keptText = "kept"

func newTrial(dir string) (t trial, err error) {
	open := filepath.Join(dir, "open")
	t = trial{limits: limits{writable: []string{os.DevNull, open}, sockets: open}}
	t.allowed, t.forbidden = filepath.Join(open, "allowed"), filepath.Join(dir, "forbidden")
	if err := os.Mkdir(open, 0o700); err != nil {
		return t, err
	}
	if err := os.WriteFile(t.forbidden, []byte(keptText), 0o600); err != nil {
		return t, err
	}
	t.server, err = net.Listen("tcp", "127.0.0.1:0")
	return t, err
}

// judge trusts no refusal unless the allowed write went through: a guard that cannot start refuses everything.
func (t trial) judge(connectionRefused bool) halves {
	if _, err := os.Stat(t.allowed); err != nil {
		return halves{}
	}
	kept, _ := os.ReadFile(t.forbidden)
	return halves{writes: string(kept) == keptText, network: connectionRefused}
}
