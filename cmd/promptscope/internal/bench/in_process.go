//go:build tools && unix

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
)

// inProcess runs the Go benchmarks, and gives the ratios between them.
func inProcess() {
	times := map[string][]float64{}
	for range 5 {
		cmd := exec.Command("go", "test", "-p", "1", "-run", "^$", "-bench", ".", "./builder/host/skills", "./builder/host/turn", "./lint", "./tui")
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		check(err)
		for _, m := range regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op`).FindAllStringSubmatch(string(out), -1) {
			ns, err := strconv.ParseFloat(m[2], 64)
			check(err)
			times[m[1]] = append(times[m[1]], ns/1e6)
		}
	}
	ms := func(name string) float64 {
		if times[name] == nil {
			log.Fatalf("no benchmark %s", name)
		}
		return median(times[name])
	}
	ratio := func(work, large, small string, target float64) {
		atMost(work, fmt.Sprintf("%.2f against %.2f ms", ms(large), ms(small)), ms(large)/ms(small), target)
	}

	sweep, brute := ms("TwentyToggles/lint")*1000/(1<<20), ms("TwentyToggles/bruteForce1000")
	atLeast("`lint` of 1,048,576 variants, against brute force", fmt.Sprintf("%.2f against %.0f µs a variant", sweep, brute), brute/sweep, 100)
	ratio("2,000 skills against 200", "Skills/2000", "Skills/200", 12)
	ratio("100,000 history messages against 10,000", "History/100000", "History/10000", 12)
	const frame = 1000.0 / 60
	atMost("key press to finished frame, against a 60 Hz frame", versus(ms("KeyToFrame"), frame, "ms"), ms("KeyToFrame")/frame, 1)
	atMost("the same, for a builder with 40 toggles", versus(ms("KeyToFrameOfABuilder"), frame, "ms"), ms("KeyToFrameOfABuilder")/frame, 1)
	ratio("scrolling 1 MB against 5 KB", "Scroll/1MB", "Scroll/5KB", 2)
}
