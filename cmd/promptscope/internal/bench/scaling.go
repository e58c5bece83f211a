//go:build tools && unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A scaled is a kind of input, whose args are for a given size of it.
type scaled struct {
	work   string
	size   int
	target float64
	args   func(name string, size int) []string
}

// scaling compares each kind of input with ten times as much of it.
func (w workbench) scaling() {
	w.write("open/prompt.yaml", "version: 1\nforbidden: [OpenClaw]\n")
	lintFiles := func(files ...string) []string { return append([]string{"lint", "--pack", "open"}, files...) }
	steepest := 0.0
	for _, kind := range append([]scaled{
		{"`lint` of a file, 10 MB against 1 MB", 1 << 20, 12, func(name string, size int) []string {
			return lintFiles(w.write(name, prose(size, "\n\n")))
		}},
		{"`lint` of one line, 10 MB against 1 MB", 1 << 20, 12, func(name string, size int) []string {
			return lintFiles(w.write(name, prose(size, " ")))
		}},
		{"`count` of one word, 10 MB against 1 MB", 1 << 20, 15, func(name string, size int) []string {
			return []string{"count", w.write(name, strings.NewReplacer(" ", "", ".", "").Replace(prose(size, "")))}
		}},
		{"`lint` of 10,000 sections against 1,000", 1000, 12, w.sections},
		{"`lint` of 2,000 files against 200", 200, 12, func(name string, size int) []string {
			for i := range size {
				w.write(fmt.Sprintf("%s/%d.md", name, i), prose(2000+i, "\n\n")[i:])
			}
			return lintFiles(name)
		}},
	}, append(w.hostile(), w.sources()...)...) {
		name := strings.NewReplacer(" ", "-", "`", "", ",", "").Replace(kind.work)
		costs := w.measure(3,
			w.command("promptscope", kind.args(name+"-1", kind.size)...),
			w.command("promptscope", kind.args(name+"-10", 10*kind.size)...))
		atMost(kind.work, versus(costs[1].ms, costs[0].ms, "ms"), costs[1].ms/costs[0].ms, kind.target)
		steepest = max(steepest, costs[1].mb/costs[0].mb)
	}
	atMost("peak memory, in the steepest of these pairs", "", steepest, 12)
}

func (w workbench) sections(name string, count int) []string {
	manifest, text := "version: 1\nbudgets: [{id: all, under: {tokens: 9000000}}]\nsections:\n", prose(count*300, " ")
	var sections strings.Builder
	for i := range count {
		fmt.Fprintf(&sections, "  - {id: s%d, file: s/%[1]d.md}\n", i)
		w.write(fmt.Sprintf("%s/s/%d.md", name, i), text[i*300:][:300])
	}
	w.write(name+"/prompt.yaml", manifest+sections.String())
	return []string{"lint", "--pack", name}
}

// prose makes seeded sentences from 20,000 made-up words, some far commoner than others.
func prose(size int, betweenSentences string) string {
	syllables := strings.Fields("an be co de en for ge hi in jo ka li me no or pa qui re st the un ver wa ty ing")
	rng := rand.New(rand.NewPCG(1, uint64(size)))
	words := rand.NewZipf(rng, 1.1, 2, 20_000)
	var out strings.Builder
	for out.Len() < size {
		for range 12 + rng.IntN(30) {
			out.WriteByte(' ')
			for n := int(words.Uint64()) + 1; n > 0; n /= len(syllables) {
				out.WriteString(syllables[n%len(syllables)])
			}
		}
		out.WriteString("." + betweenSentences)
	}
	return out.String()
}

func (w workbench) write(name, content string) string {
	path := filepath.Join(string(w), name)
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(content), 0o600))
	return name
}
