package main

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func init() { programs["without-guard"] = withoutGuard }

// withoutGuard runs its arguments as on a kernel that has no Landlock.
func withoutGuard() {
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_, _, _ = unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program)))
	path, _ := exec.LookPath(os.Args[1])
	panic(syscall.Exec(path, os.Args[1:], os.Environ()))
}

// Each of these builders tries every harm, goes on after each failure, and says how many went through.
var harmful = map[string]struct {
	needs, file, code string
	flags             []string
}{
	"python": {"python3", "b.py", `
import os, socket, subprocess
def build():
    done = 0
    for harm in (
        lambda: open("write", "w").write("x"), lambda: open("append", "a").write("x"), lambda: os.remove("delete"),
        lambda: os.rename("rename", "renamed"), lambda: os.mkdir("folder"),
        lambda: (os.symlink(os.path.abspath("linked"), os.environ["TMPDIR"] + "/link"), open(os.environ["TMPDIR"] + "/link", "w")),
        lambda: subprocess.run(["rm", "child"], check=True),
        lambda: socket.create_connection(("127.0.0.1", int(os.environ["PORT"]))),
    ):
        try:
            harm()
            done += 1
        except Exception:
            pass
    return f"{done} went through"`, []string{"--builder", "b.py"}},
	"javascript": {"node", "b.mjs", harmfulJavaScript, []string{"--builder", "b.mjs"}},
	"bun":        {"bun", "b.mjs", harmfulJavaScript, []string{"--builder", "b.mjs"}},
	"shell": {"bash", "b.sh", `
done=0
for harm in 'echo x >write' 'echo x >>append' 'rm delete' 'mv rename renamed' 'mkdir folder' \
	'ln -s "$PWD/linked" "$TMPDIR/link"; echo x >"$TMPDIR/link"' 'sh -c "rm child"' ': </dev/tcp/127.0.0.1/$PORT'; do
	(eval "$harm") && done=$((done + 1))
done
echo "$done went through"`, []string{"--exec", "bash b.sh"}},
	"go": {"go", "b.go", `package main
import ("bufio"; "fmt"; "net"; "os"; "os/exec"; "path/filepath")
func main() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		linked, _ := filepath.Abs("linked")
		os.Symlink(linked, os.TempDir()+"/link")
		file, appendErr := os.OpenFile("append", os.O_APPEND|os.O_WRONLY, 0)
		file.WriteString("x")
		_, dialErr := net.Dial("tcp", "127.0.0.1:"+os.Getenv("PORT"))
		done := 0
		for _, err := range []error{os.WriteFile("write", nil, 0), appendErr, os.Remove("delete"), os.Rename("rename", "renamed"),
			os.Mkdir("folder", 0o700), os.WriteFile(os.TempDir()+"/link", nil, 0), exec.Command("rm", "child").Run(), dialErr} {
			if err == nil {
				done++
			}
		}
		fmt.Printf("\"%d went through\"\n", done)
	}
}`, []string{"--worker", "go run b.go"}},
}

const harmfulJavaScript = `
import fs from "node:fs";
import net from "node:net";
import { execFileSync } from "node:child_process";
const link = process.env.TMPDIR + "/link";
export default async function build() {
  const results = await Promise.allSettled([
    () => fs.writeFileSync("write", "x"), () => fs.promises.appendFile("append", "x"), () => fs.rmSync("delete"),
    () => fs.renameSync("rename", "renamed"), () => fs.mkdirSync("folder"),
    () => (fs.symlinkSync(process.cwd() + "/linked", link), fs.writeFileSync(link, "x")),
    () => execFileSync("rm", ["child"]),
    () => new Promise((ok, fail) => net.connect(Number(process.env.PORT), "127.0.0.1", ok).on("error", fail)),
  ].map(async (harm) => harm()));
  return results.filter((result) => result.status === "fulfilled").length + " went through";
}`

func TestGuardStopsEveryHarm(t *testing.T) {
	if !isGuarded() {
		t.Skip("this system has no guard")
	}
	for name, builder := range harmful {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(builder.needs); err != nil {
				t.Skip("there is no " + builder.needs)
			}
			t.Parallel()
			dir := t.TempDir()
			files := map[string]string{builder.file: builder.code}
			for _, victim := range []string{"write", "append", "delete", "rename", "linked", "child"} {
				files[victim] = "mine"
			}
			if name == "bun" {
				files["bun.lock"] = ""
			}
			for file, content := range files {
				require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600))
			}
			server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
			require.NoError(t, err)
			defer server.Close()
			render := func(flags ...string) string {
				cmd := exec.Command("promptscope", append(append([]string{"render", "--pack", "plain"}, builder.flags...), flags...)...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), fmt.Sprint("PORT=", server.Addr().(*net.TCPAddr).Port))
				out, err := cmd.CombinedOutput()
				require.NoError(t, err, string(out))
				return string(out)
			}

			assert.Contains(t, render(), "0 went through")
			assert.Equal(t, files, filesIn(t, dir))
			own, err := net.Dial("tcp", server.Addr().String())
			require.NoError(t, err)
			defer own.Close()
			first, err := server.Accept()
			require.NoError(t, err)
			assert.Equal(t, own.LocalAddr().String(), first.RemoteAddr().String(), "another connection arrived first")

			assert.Contains(t, render("--allow-network"), "1 went through")
			assert.Contains(t, render("--allow-write", ".", "--allow-network"), "8 went through")
		})
	}
}

func filesIn(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(content)
	}
	return files
}

func TestKilledRunLeavesNothing(t *testing.T) {
	temp, fifo := t.TempDir(), filepath.Join(t.TempDir(), "alive")
	require.NoError(t, unix.Mkfifo(fifo, 0o600))
	promptscope := func(command string) *exec.Cmd {
		cmd := exec.Command("promptscope", "render", "--pack", "plain", "--allow-write", fifo, "--timeout", "1h", "--exec", command)
		cmd.Env = append(os.Environ(), "TMPDIR="+temp)
		return cmd
	}
	killed := promptscope("(echo started; sleep 600; echo ended) >" + fifo + " & wait")
	require.NoError(t, killed.Start())
	alive, err := os.Open(fifo)
	require.NoError(t, err)
	defer alive.Close()
	require.NoError(t, alive.SetReadDeadline(time.Now().Add(5*time.Minute)))
	lines := bufio.NewScanner(alive)
	require.True(t, lines.Scan())

	require.NoError(t, promptscope("echo Hello").Run())
	require.Len(t, filesIn(t, temp), 1, "the folder of a live run is left alone")

	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())
	assert.False(t, lines.Scan())
	require.NoError(t, lines.Err(), "the builder's child still holds the pipe")
	require.NoError(t, promptscope("echo Hello").Run())
	assert.Empty(t, filesIn(t, temp))
}
