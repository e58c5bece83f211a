//go:build tools && unix

package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// published copies one of the published builders to the workbench, with tsx beside it.
func (w workbench) published(name string) (workbench, bool) {
	dir := filepath.Join(string(w), "published-"+name)
	if err := os.CopyFS(dir, os.DirFS("../shared/builders/"+name)); err != nil {
		log.Printf("the rows for %s are left out: %v", name, err)
		return "", false
	}
	modules, err := exec.Command("bash", ".ci/tool", "tsx").Output()
	check(err)
	check(os.Symlink(strings.TrimSpace(string(modules)), filepath.Join(dir, "node_modules")))
	check(os.Symlink(w.command("bench")[0], filepath.Join(dir, "bench")))
	return workbench(dir), true
}

// ownBuilder holds lint to the unit test that a team would write in its place.
func (w workbench) ownBuilder() {
	project, ok := w.published("remoteclaw")
	if !ok {
		return
	}
	costs := project.measure(11,
		w.command("promptscope", "lint", "--pack", "remoteclaw", "--builder", "src/middleware/system-prompt.ts#buildSystemPrompt"),
		[]string{"node", "--import", "tsx", "--test", "unit.test.ts"})
	atMost("`lint` of RemoteClaw's builder, 756 variants, against its unit test", versus(costs[0].ms, costs[1].ms, "ms"), costs[0].ms/costs[1].ms, 0.8)
}

// exploring holds init and the search to one call of the largest published builder.
func (w workbench) exploring() {
	project, ok := w.published("openclaw")
	if !ok {
		return
	}
	const builder = "src/agents/system-prompt.ts#buildAgentSystemPrompt"
	project.write("sample.json", `{"workspaceDir": "/shop", "toolNames": ["read", "write", "exec"]}`)
	project.write("once.ts", `import { buildAgentSystemPrompt } from "./src/agents/system-prompt.js"; console.log(buildAgentSystemPrompt({ workspaceDir: "/shop" }));`)
	costs := project.measure(5, []string{"node", "--import", "tsx", "once.ts"}, []string{"rm", "-rf", "gate"},
		w.command("promptscope", "init", "gate", "--params", "sample.json", "--builder", builder),
		w.command("promptscope", "lint", "--pack", "gate", "--builder", builder))
	once, explore, search := costs[0].ms, costs[2].ms, costs[3].ms
	atMost("`init` of OpenClaw's builder, against one call under tsx", versus(explore, once, "ms"), explore/once, 40)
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
