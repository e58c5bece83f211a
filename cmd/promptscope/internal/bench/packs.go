//go:build tools && unix

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// each joins a format, filled in with each number up to n, and the next.
func each(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("<i>", strconv.Itoa(i), "<next>", strconv.Itoa(i+1)).Replace(format))
	}
	return out.String()
}

// pack writes one with a single section.
func (w workbench) pack(name, manifest, section string) []string {
	w.write(name+"/prompt.yaml", "version: 1\nsections: [{id: m, file: m.md}]\nbudgets: [{id: all, under: {chars: 9000000}}]\n"+manifest)
	w.write(name+"/m.md", section)
	return []string{"lint", "--pack", name}
}

// hostile has inputs whose cost can grow faster than they do.
func (w workbench) hostile() []scaled {
	return []scaled{
		{"`lint` of 5,000 unfinished private keys against 500", 500, 12, func(name string, size int) []string {
			return []string{"lint", "--pack", "open", w.write(name, strings.Repeat("-----BEGIN PRIVATE KEY-----\n", size))}
		}},
		{"`lint` of 300 untrusted params against 30", 30, 12, func(name string, size int) []string {
			return w.pack(name, "params:\n"+each(size, "  p<i>: {untrusted: true, maxChars: 20, sample: a}\n"), each(size, "Name <i>: {{.p<i>}}\n"))
		}},
		{"`lint` of 10,000 params against 1,000", 1000, 12, func(name string, size int) []string {
			return w.pack(name, "params:\n"+each(size, "  p<i>: {maxChars: 20, sample: a}\n"), each(size, "Name <i>: {{.p<i>}}\n"))
		}},
		{"`diff` of 20,000 options against 2,000", 2000, 12, func(name string, size int) []string {
			manifest := "params: {p: {}}\ntoggles:\n  t:\n" + each(size, "    o<i>: {p: v<i>}\n")
			w.pack(name+"-base", manifest, "Old {{.p}}.\nSame.")
			w.pack(name, manifest, "Old {{.p}}.\nNew.")
			return []string{"diff", name + "-base", "--pack", name}
		}},
	}
}

// chain compares two lengths of a chain of sections that each read two toggles.
func (w workbench) chain() {
	lint := func(toggles int) []string {
		name := fmt.Sprint("chain-", toggles)
		w.write(name+"/prompt.yaml", "version: 1\nbudgets: [{id: all, under: {chars: 90000, tokens: 90000}}]\nparams:\n"+each(toggles, "  p<i>: {type: bool}\n")+
			"toggles:\n"+each(toggles, "  t<i>: {a: {}, b: {p<i>: true}}\n")+"sections:\n"+each(toggles-1, "  - {id: s<i>, file: s<i>.md}\n"))
		for i := range toggles - 1 {
			w.write(fmt.Sprintf("%s/s%d.md", name, i), fmt.Sprintf("{{if ne .p%d .p%d}}Topic %[1]d differs from the next.{{else if .p%[1]d}}Both of %[1]d!{{end}}", i, i+1))
		}
		return w.command("promptscope", "lint", "--pack", name)
	}
	costs := w.measure(11, lint(20), lint(60))
	atMost("`lint` of a chain of 60 toggles against 20, in chars and tokens", versus(costs[1].ms, costs[0].ms, "ms"), costs[1].ms/costs[0].ms, 5)
}
