package guard

import (
	"fmt"
	"net"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

const sandboxExec = "/usr/bin/sandbox-exec"

// start hands paths over as parameters, so that none has to be quoted.
func (l limits) start(cmd *exec.Cmd) error {
	args := []string{sandboxExec, "-D", "SOCKETS=" + l.sockets}
	profile := `(version 1) (allow default) (deny file-write*) (allow file-write* (subpath "/dev/fd"))`
	for i, path := range l.writable {
		args = append(args, "-D", fmt.Sprintf("W%d=%s", i, path))
		profile += fmt.Sprintf(` (allow file-write* (subpath (param "W%d")))`, i)
	}
	if !l.network {
		profile += ` (deny network-outbound) (allow network-outbound (remote unix-socket (subpath (param "SOCKETS"))))`
		for _, port := range l.ports {
			profile += fmt.Sprintf(` (allow network-outbound (remote tcp "localhost:%d"))`, port)
		}
	}
	cmd.Args = slices.Concat(args, []string{"-p", profile, cmd.Path}, cmd.Args[1:])
	cmd.Path = sandboxExec
	return cmd.Start()
}

// attempt reports whether the connection was refused. It goes the way that a builder does.
func (t trial) attempt() (refused bool) {
	const script = `(: >"$1"); : >"$2"; : <"/dev/tcp/127.0.0.1/$3"`
	port := strconv.Itoa(t.server.Addr().(*net.TCPAddr).Port)
	cmd := exec.Command("/bin/bash", "-c", script, "trial", t.forbidden, t.allowed, port)
	var said strings.Builder
	cmd.Stderr, cmd.Env = &said, []string{"LC_ALL=C"}
	return t.start(cmd) == nil && cmd.Wait() != nil && strings.Contains(said.String(), "connect: Operation not permitted")
}
