//go:build tools && unix

// Command bench measures promptscope against its targets, as ratios within one
// run, and prints the table in docs/limits.md. Run it from the top of the checkout.
// Its arguments name the groups of rows to measure; with none, it measures all.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A group is the rows that are measured together.
type group struct {
	name string
	run  func(workbench)
}

var groups = []group{
	{"start-up", workbench.startUp},
	{"builder", workbench.ownBuilder},
	{"exploring", workbench.exploring},
	{"run", workbench.ownCommand},
	{"chain", workbench.chain},
	{"scaling", workbench.scaling},
	{"in-process", func(workbench) { inProcess() }},
}

// choose returns the groups with these names, or all of them for none.
func choose(names []string) (chosen []group) {
	var known []string
	for _, g := range groups {
		if known = append(known, g.name); len(names) == 0 || slices.Contains(names, g.name) {
			chosen = append(chosen, g)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			log.Fatalf("no rows are named %s; choose from: %s", name, strings.Join(known, ", "))
		}
	}
	return chosen
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == launchFlag {
		launch(os.Args[2:])
		return
	}
	chosen := choose(os.Args[1:])
	dir, err := os.MkdirTemp("", "promptscope-bench")
	check(err)
	defer os.RemoveAll(dir)
	build := exec.Command("go", "build", "-tags", "tools", "-o", dir+"/", "./cmd/promptscope", "./cmd/promptscope/internal/bench/...")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())

	fmt.Println("| Work | Measured | Ratio | Target | Met |\n| --- | --- | --- | --- | --- |")
	for _, g := range chosen {
		g.run(workbench(dir))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A workbench is the folder that holds the programs and their input.
type workbench string

func (w workbench) command(name string, args ...string) []string {
	return append([]string{filepath.Join(string(w), name)}, args...)
}

func atLeast(work, measured string, ratio, target float64) {
	row(work, measured, fmt.Sprintf("%.1f× faster", ratio), fmt.Sprintf("≥ %g×", target), ratio >= target)
}

func atMost(work, measured string, ratio, target float64) {
	row(work, measured, fmt.Sprintf("%.2f×", ratio), fmt.Sprintf("≤ %g×", target), ratio <= target)
}

func row(work, measured, ratio, target string, met bool) {
	verdict := "**no**"
	if met {
		verdict = "yes"
	}
	fmt.Printf("| %s | %s | %s | %s | %s |\n", work, measured, ratio, target, verdict)
}

func versus(a, b float64, unit string) string { return fmt.Sprintf("%.1f against %.1f %s", a, b, unit) }

func (w workbench) startUp() {
	rendered, err := exec.Command(w.command("promptscope")[0], "render", "--pack", "remoteclaw", "--senders", "many", "--set", "values=longest").Output()
	check(err)
	prompt := w.write("5kb.md", string(rendered))
	costs := w.measure(31,
		w.command("empty"), w.command("stock", prompt), w.command("port", prompt),
		w.command("promptscope", "lint", "--pack", "remoteclaw"), w.command("promptscope", "count", prompt),
		w.command("promptscope", "render"), w.command("promptscope", "--version"))
	empty, stock, port, lint, count, render, version := costs[0], costs[1], costs[2], costs[3], costs[4], costs[5], costs[6]
	atLeast("`lint`, 756 variants, against stock", versus(lint.ms, stock.ms, "ms"), stock.ms/lint.ms, 8)
	fmt.Printf("| the same, peak memory | %s | %.2f× | | |\n", versus(lint.mb, stock.mb, "MB"), lint.mb/stock.mb)
	atLeast("`count` of 5 KB, against stock", versus(count.ms, stock.ms, "ms"), stock.ms/count.ms, 12)
	atLeast("the same, against tiktoken-go/tokenizer", versus(count.ms, port.ms, "ms"), port.ms/count.ms, 1)
	atMost("`render`, against an empty Go program", versus(render.ms, empty.ms, "ms"), render.ms/empty.ms, 5)
	atMost("`--version`, against the same", versus(version.ms, empty.ms, "ms"), version.ms/empty.ms, 5)
}
