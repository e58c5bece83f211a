//go:build tools && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// unitTest is what a team would write in place of lint: budgets and forbidden
// strings over the same 756 variants, with no token counts and no other rule.
const unitTest = `import test from "node:test";
import { buildPrompt } from "./src/prompt.js";

test("every variant", () => {
  for (let channel = 0; channel < 21; channel++)
    for (const messageToolHints of [["A hint. ".repeat(200)], undefined])
      for (const authorizedSenders of [undefined, ["1"], ["1", "2", "3", "4", "5"]])
        for (const level of [undefined, "minimal", "extensive"])
          for (const userName of ["Mika", "M".repeat(64)]) {
            const prompt = buildPrompt({ channelName: "c" + channel, messageToolHints, authorizedSenders, userName, reactionGuidance: level && { level } });
            assert.ok(prompt.length < 6000);
            for (const word of ["OpenClaw", "SOUL.md", "pi-embedded"]) assert.ok(!prompt.includes(word));
          }
});
`

// ownBuilder gates the sample TypeScript project.
func (w workbench) ownBuilder() {
	modules, err := exec.Command("bash", ".ci/tool", "tsx").Output()
	check(err)
	check(os.CopyFS(string(w), os.DirFS("testdata/builders/typescript")))
	check(os.Symlink(strings.TrimSpace(string(modules)), filepath.Join(string(w), "node_modules")))
	w.write("once.ts", `import { buildPrompt } from "./src/prompt.js"; console.log(buildPrompt({ channelName: "line" }));`)
	w.write("prompt.test.ts", unitTest)
	costs := w.measure(11,
		w.command("promptscope", "lint", "--pack", "remoteclaw", "--builder", "src/prompt.ts"),
		[]string{"node", "--import", "tsx", "once.ts"}, []string{"node", "--import", "tsx", "--test", "prompt.test.ts"})
	lint, once, test := costs[0].ms, costs[1].ms, costs[2].ms
	atMost("`lint --builder`, 756 variants, against one call under tsx", versus(lint, once, "ms"), lint/once, 2.5)
	atMost("the same, against a `node --test` file (an aim)", versus(lint, test, "ms"), lint/test, 1)
}
