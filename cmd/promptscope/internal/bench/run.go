//go:build tools && unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
)

// app sends as many distinct requests as its argument says. Like a real one, it first loads all of its code.
const app = `import { system } from './prompt.mjs';
import { readdirSync } from 'node:fs';
for (const name of readdirSync('src')) await import('./src/' + name);
for (let i = 0; i < Number(process.argv[2]); i++) {
  const messages = [{ role: 'system', content: system(i) }, { role: 'user', content: 'Hello' }];
  const body = JSON.stringify({ model: 'm', messages });
  await (await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body })).text();
}
`

// ownCommand holds lint --run to the command alone, in a repository with 8 MB of source.
func (w workbench) ownCommand() {
	const files, size = 400, 20_000
	project, words := w.project("app"), prose(files*size, "\n")
	for i := range files {
		var source strings.Builder
		for n, line := range strings.Split(words[i*size:][:size], "\n") {
			fmt.Fprintf(&source, "export const f%d = (a) => a ? %q : '';\n", n, line)
		}
		project.write(fmt.Sprintf("src/%d.mjs", i), source.String())
	}
	project.write("prompt.mjs", "export const system = (i) => `"+prose(5000, "\n")+"This is case ${i}.`;\n")
	project.write("app.mjs", app)
	check(exec.Command("git", "init", "--quiet", string(project)).Run())

	// Alone, the command needs a provider too.
	provider := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer provider.Close()
	lint := func(requests int) []string {
		return w.command("promptscope", "lint", "--pack", "plain", "--run", "node app.mjs "+strconv.Itoa(requests))
	}
	costs := project.measure(5,
		[]string{"env", "OPENAI_BASE_URL=" + provider.URL, "node", "app.mjs", "1"}, lint(1), lint(200), lint(2000))
	alone, one, few, many := costs[0].ms, costs[1].ms, costs[2].ms, costs[3].ms
	atMost("`lint --run` in 8 MB of source, against the command alone", versus(one, alone, "ms"), one/alone, 1.5)
	atMost("`lint --run` of 2,000 requests against 200", versus(many, few, "ms"), many/few, 12)
}
