//go:build tools && unix

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// project makes a folder on the workbench in which commands can be measured.
func (w workbench) project(name string) workbench {
	dir := filepath.Join(string(w), name)
	check(os.Mkdir(dir, 0o700))
	check(os.Symlink(w.command("bench")[0], filepath.Join(dir, "bench")))
	return workbench(dir)
}

// tsxModules returns a node_modules that has tsx.
func tsxModules() string {
	modules, err := exec.Command("bash", ".ci/tool", "tsx").Output()
	check(err)
	return strings.TrimSpace(string(modules))
}

// ownBuilder holds lint to the unit test that a team would write in its place.
func (w workbench) ownBuilder() {
	project := w.project("channels")
	check(os.CopyFS(string(project), os.DirFS("testdata/builders/channels")))
	check(os.Symlink(tsxModules(), filepath.Join(string(project), "node_modules")))
	costs := project.measure(11,
		w.command("promptscope", "lint", "--pack", "remoteclaw", "--builder", "src/system-prompt.ts#buildSystemPrompt"),
		[]string{"node", "--import", "tsx", "--test", "unit.test.ts"})
	lint, test := costs[0].ms, costs[1].ms
	atMost("`lint` of a builder, 756 variants, against its unit test", versus(lint, test, "ms"), lint/test, 0.8)
}

// exploring holds init and the search to one call of a published builder.
func (w workbench) exploring() {
	stagehand, err := readPublished("../shared/projects/stagehand/case.json")
	if err != nil {
		log.Printf("the rows on exploring are left out: %v", err)
		return
	}
	project := w.project("stagehand")
	stagehand.copyTo(string(project))
	file, function, _ := strings.Cut(stagehand.Builder, "#")
	project.write("sample.json", string(stagehand.Sample))
	project.write("once.mts", fmt.Sprintf("import { %s } from './%s'; console.log(%[1]s(%[3]s));", function, file, stagehand.Sample))
	costs := project.measure(5,
		[]string{"node", "--import", filepath.Join(tsxModules(), "tsx/dist/loader.mjs"), "once.mts"},
		[]string{"rm", "-rf", "gate"},
		w.command("promptscope", "init", "gate", "--params", "sample.json", "--builder", stagehand.Builder),
		w.command("promptscope", "lint", "--pack", "gate", "--builder", stagehand.Builder))
	once, explore, search := costs[0].ms, costs[2].ms, costs[3].ms
	atMost("`init` of Stagehand's builder, against one call under tsx", versus(explore, once, "ms"), explore/once, 40)
	atMost("`lint` of that pack, against the same", versus(search, once, "ms"), search/once, 5)
}

// sources are builders with a given number of branches.
func (w workbench) sources() []scaled {
	lint := func(file, source string) []string {
		return []string{"lint", "--pack", "plain", "--builder", w.write(file, source)}
	}
	return []scaled{
		{"`lint` of 5,000 branches of TypeScript against 500", 500, 12, func(name string, size int) []string {
			return lint(name+".ts", each(size, "const f<i> = (p: any): string => p.a<i> ? `Rule <i> is for ${p.b}.` : '';\n")+"export default (p: any) => ['Hi.', "+each(size, "f<i>(p), ")+"].join('');")
		}},
		{"`lint` of 5,000 branches of Python against 500", 500, 12, func(name string, size int) []string {
			return lint(name+".py", each(size, "def _f<i>(p):\n    return f'Rule <i> is for {p}.' if p.get('a<i>') else ''\n")+"def build(p):\n    return ''.join(['Hi.', "+each(size, "_f<i>(p), ")+"])")
		}},
	}
}
