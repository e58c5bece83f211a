package guard

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"runtime"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	fileWrites   = ll.AccessFSWriteFile | ll.AccessFSTruncate
	folderWrites = fileWrites | ll.AccessFSRefer | ll.AccessFSRemoveDir | ll.AccessFSRemoveFile |
		ll.AccessFSMakeDir | ll.AccessFSMakeReg | ll.AccessFSMakeSym | ll.AccessFSMakeSock |
		ll.AccessFSMakeFifo | ll.AccessFSMakeChar | ll.AccessFSMakeBlock
)

func (l limits) start(cmd *exec.Cmd) error { return l.within(cmd.Start) }

// within does some work on a thread that Landlock restricts. What the thread starts is
// restricted too, and the rest of this process is not.
func (l limits) within(work func() error) error {
	ruleset, err := l.ruleset()
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
		if err == nil {
			err = ll.LandlockRestrictSelf(ruleset, 0)
		}
		if err == nil {
			err = work()
		}
		done <- err
	}()
	return <-done
}

// ruleset asks for all that this kernel can do. The trial finds out what that is.
func (l limits) ruleset() (int, error) {
	config := landlock.Config{HandledAccessFS: folderWrites, Scoped: ll.ScopeSignal}
	var rules []landlock.Rule
	if !l.network {
		config.HandledAccessNet = ll.AccessNetConnectTCP | ll.AccessNetConnectSendUDP
		config.HandledAccessFS |= ll.AccessFSResolveUnix
		config.Scoped |= ll.ScopeAbstractUnixSocket
		for _, port := range l.ports {
			rules = append(rules, landlock.ConnectTCP(uint16(port)))
		}
	}
	for _, path := range l.writable {
		access := config.HandledAccessFS
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			access = fileWrites
		} else if path != l.sockets {
			access = folderWrites // a folder of the user's may hold the socket of a server
		}
		rules = append(rules, landlock.PathAccess(access, path).IgnoreIfMissing())
	}
	ruleset, _, err := config.BestEffort().NewRulesetFD(rules...)
	if err == nil && ruleset < 0 {
		err = errors.New("the kernel has no Landlock")
	}
	return ruleset, err
}

// attempt reports whether the connection was refused.
func (t trial) attempt() (refused bool) {
	_ = t.within(func() error { // if that fails, the allowed file is missing
		_ = os.Truncate(t.forbidden, 0)
		_ = os.WriteFile(t.forbidden, nil, 0o600)
		connection, err := net.Dial("tcp", t.server.Addr().String())
		if refused = errors.Is(err, os.ErrPermission); err == nil {
			_ = connection.Close()
		}
		return os.WriteFile(t.allowed, nil, 0o600)
	})
	return refused
}
