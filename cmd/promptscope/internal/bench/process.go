//go:build tools && unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A cost is the wall time and the peak memory of a whole process.
type cost struct{ ms, mb float64 }

// measure runs the commands in turn, so that they share any noise, and returns
// the median for each.
func (w workbench) measure(rounds int, commands ...[]string) []cost {
	times, memories := make([][]float64, len(commands)), make([][]float64, len(commands))
	for range rounds {
		for i, command := range commands {
			launcher := exec.Command(w.command("bench")[0], append([]string{launchFlag}, command...)...)
			launcher.Dir, launcher.Stderr = string(w), os.Stderr
			out, err := launcher.Output()
			check(err)
			var c cost
			_, err = fmt.Sscan(string(out), &c.ms, &c.mb)
			check(err)
			times[i], memories[i] = append(times[i], c.ms), append(memories[i], c.mb)
		}
	}
	costs := make([]cost, len(commands))
	for i := range costs {
		costs[i] = cost{median(times[i]), median(memories[i])}
	}
	return costs
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

const launchFlag = "--launch"

// launch runs one command and prints its cost. It is a process of its own because
// Linux starts a child's peak memory at its parent's.
func launch(command []string) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 { // findings are a result too
		check(err)
	}
	elapsed, bytes := time.Since(start), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		bytes *= 1024
	}
	fmt.Println(elapsed.Seconds()*1000, bytes/1e6)
}
