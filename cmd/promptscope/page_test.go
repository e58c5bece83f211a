//go:build linux && !race

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
)

func TestThePageInABrowser(t *testing.T) {
	tab := startBrowser(t)
	for name, job := range map[string]func(browser){
		"sentence": browser.aChangedSentence, "clean": browser.aCleanTree, "loosened": browser.aLoosenedGate,
		"over": browser.aLongChangeOverTheLimit, "text": browser.awkwardText, "all": browser.severalPrompts,
		"bars": browser.theBars, "tools": browser.toolsAndEstimates, "skipped": browser.aSkippedBudget,
		"mended": browser.aMendedBase,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			job(browser{t, tab})
		})
	}
}

func (b browser) write(namesAndTexts ...string) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		require.NoError(b, os.MkdirAll(filepath.Dir(namesAndTexts[i]), 0o700))
		require.NoError(b, os.WriteFile(namesAndTexts[i], []byte(namesAndTexts[i+1]), 0o600))
	}
}

func (b browser) read(name string) string {
	content, err := os.ReadFile(name)
	require.NoError(b, err)
	return string(content)
}

func (b browser) commit() {
	for _, args := range []string{"init -qb main", "add -A", "-c user.name=t -c user.email=t@example.invalid commit -qm a"} {
		out, err := exec.CommandContext(b.Context(), "git", strings.Fields(args)...).CombinedOutput()
		require.NoError(b, err, string(out))
	}
}

func (b browser) commitRemoteclaw() {
	require.NoError(b, builder.Init("prompt", "remoteclaw"))
	b.commit()
}

func (b browser) headline(tone, words string) {
	b.Helper()
	assert.Regexp(b, words, b.text("h1."+tone), b.text("h1"))
}

func (b browser) aChangedSentence() {
	b.commitRemoteclaw()
	lines := strings.Split(strings.TrimSpace(b.read("prompt/hints/line.md")), "\n")
	lines[len(lines)-1] += " Keep each card short."
	b.write("prompt/hints/line.md", strings.Join(lines, "\n")+"\n")
	b.look("diff main --pack prompt", func() {
		b.inOrderOnFirstScreen("h1", ".limits", ".gate", ".changes", ".cost")
		b.headline("plain", "^The prompt changed in 1 place")
		assert.Equal(b, "Keep each card short.", b.text("ins"))
		assert.Regexp(b, fmt.Sprintf(`hints/line.md:%d .*channel=line`, len(lines)), b.text(".change p"))
		assert.Regexp(b, `\+22 chars, \+\d tokens`, b.text(".cost"))
		assert.Contains(b, b.text(".card pre .new"), "Keep each card short.")
		assert.Zero(b, b.number(`+all(".bar")[0].checkVisibility()`))
	})
	assert.Equal(b, 1, b.printedPages())
}

func (b browser) aCleanTree() {
	b.commitRemoteclaw()
	b.look("diff main --pack prompt", func() {
		b.headline("good", `^Nothing changed\.$`)
		assert.Empty(b, b.texts(".change"))
	})
}

const (
	smallPack = "version: 1\nsections: [{id: role, file: role.md}]\n"
	roomy     = "budgets: [{id: size, under: {chars: 900}}]\n"
)

func (b browser) aLoosenedGate() {
	b.write("p/role.md", "Be kind.", "p/prompt.yaml", smallPack+"forbidden: [TODO, DRAFT]\n"+
		"budgets: [{id: a, under: {chars: 20}}, {id: b, under: {tokens: 9}}, {id: size, under: {chars: 900}}]")
	b.commit()
	b.write("p/role.md", "Be kind, and say all that you know.", "p/prompt.yaml", smallPack+roomy)
	b.look("diff main --pack p", func() {
		b.headline("wary", `^The gate was loosened: 2 budgets and 2 bans were removed\.$`)
		assert.Len(b, b.texts(".gate li"), 4)
		b.inOrderOnFirstScreen("h1", ".limits", ".gate", ".changes", ".cost")
	})
}

func (b browser) aLongChangeOverTheLimit() {
	b.write("p/role.md", "Be kind.\n", "p/prompt.yaml", smallPack+roomy)
	b.commit()
	b.write("p/role.md", "Be kind.\n"+strings.Repeat("Keep each card short.\n", 60),
		"p/prompt.yaml", smallPack+"budgets: [{id: size, under: {chars: 1000}}]")
	b.look("diff main --pack p", func() {
		b.headline("bad", `^Too large: “size” is 328 chars over its limit\. The gate was loosened in 1 way`)
		assert.Contains(b, b.text(".gate"), "raised from 900 to 1,000")
		b.inOrderOnFirstScreen("h1", ".limits", ".gate", "ins", ".cost")
	})
}

func (b browser) aMendedBase() {
	b.write("p/role.md", "{{if}}", "p/prompt.yaml", smallPack+roomy)
	b.commit()
	b.write("p/role.md", "Be kind.")
	b.look("diff main --pack p", func() {
		b.headline("wary", `^The gate may have been loosened\. The base could not run`)
		assert.Contains(b, b.text(".note"), "p/role.md:1")
		assert.NotContains(b, b.text("body"), os.TempDir())
		b.inOrderOnFirstScreen("h1", ".note", ".limits", "ins", ".cost")
	})
}

func (b browser) awkwardText() {
	role := "أجب دائما عبر LINE %s\n\nBe kind.\n\nThe password: tulip-%d\n\nBe brief.\n\nCall {{.name}}.\n%s"
	b.write("p/role.md", fmt.Sprintf(role, "بلطف", 4471, ""),
		"p/prompt.yaml", smallPack+roomy+"params: {name: {maxChars: 40, sample: Ann}}")
	b.commit()
	b.write("p/role.md", fmt.Sprintf(role, "باختصار", 9932, `Never send <img src=x onerror="document.title='run'">.`))
	b.look("diff main --pack p", func() {
		b.headline("bad", "^The check fails")
		assert.NotContains(b, b.text("body"), "tulip")
		assert.Contains(b, b.text(".changes"), "a secret changed")
		assert.Contains(b, b.text("ins"), "<img src=x")
		assert.NotEmpty(b, b.texts("pre .filler"), "a section with a secret keeps its marks")
		left := func(selector string) float64 {
			return b.number(`all("` + selector + `")[0].getBoundingClientRect().left`)
		}
		assert.Less(b, left("ins"), left("del"), "Arabic runs from the right")
		assert.Equal(b, []string{"underline", "line-through"},
			b.strings(`["ins", "del"].map((s) => getComputedStyle(all(s)[0]).textDecorationLine)`))
	})
}

func (b browser) severalPrompts() {
	entries := func(names ...string) string {
		config := "version: 1\nprompts:\n"
		for _, name := range names {
			config += fmt.Sprintf("  %s: {pack: %[1]s}\n", name)
			b.write(name+"/role.md", "You are the "+name+" agent.", name+"/prompt.yaml", smallPack+roomy)
		}
		return config
	}
	b.write("promptscope.yaml", entries("same", "edited", "large", "faulty", "old"))
	b.commit()
	b.write("promptscope.yaml", entries("same", "edited", "large", "faulty", "young"), "edited/role.md", "You are the new agent.",
		"large/role.md", strings.Repeat("Say more. ", 99), "faulty/role.md", "{{if}}")
	b.look("diff main --all", func() {
		b.headline("bad", `^Could not run: faulty\. Over its limit: large\. Gate loosened: old\.`)
		assert.Equal(b, "faulty | large | old | edited | young | same", b.text("nav a"))
		assert.Equal(b, "broken | changed | removed | changed | added | unchanged", b.text("nav .status"))
		assert.Equal(b, b.texts("nav a"), b.strings(`all("nav a").map((a) => all(a.hash + " h2 bdi")[0].textContent)`))
		b.inOrderOnFirstScreen("h1", "nav", "article pre")
	})
}

func (b browser) theBars() {
	b.look("budget --pack remoteclaw", func() {
		var worst, tokens int
		figures := strings.ReplaceAll(b.texts(".card header > span")[0], ",", "")
		_, err := fmt.Sscanf(figures, "%d of 6000 chars · %d tokens", &worst, &tokens)
		require.NoError(b, err, figures)
		b.headline("good", fmt.Sprintf("“line”, has %d chars to spare", 6000-worst))
		assert.InDelta(b, float64(worst)/6000, b.number(`all("span", all(".bar")[0])
			.reduce((sum, s) => sum + s.getBoundingClientRect().width, 0) / all(".bar")[0].clientWidth`), 0.01)
		distinct := func(of string) float64 { return b.number(`new Set(all(".bar span").map((s) => ` + of + `)).size`) }
		assert.Greater(b, distinct("s.title"), 8.0)
		assert.InDelta(b, distinct("s.title"), distinct("ground(s)"), 0, "no colour repeats")
		assert.InDelta(b, distinct("s.title"), distinct("s.title + ground(s)"), 0, "a section has one colour")
		assert.Regexp(b, `^line [\d,]+ [\d,]+ tok`, b.text(".options li"))
		assert.NotContains(b, b.text("body"), "≈")
	})
}

func (b browser) toolsAndEstimates() {
	b.write("p/role.md", "You book tables for a restaurant, and answer questions about its menu.",
		"p/tools.json", `[{"name": "book", "description": "Books a table.", "input_schema": {"type": "object"}}]`,
		"p/prompt.yaml", smallPack+"tools: [{file: tools.json}]\nbudgets: [{id: a, encoding: claude, under: {tokens: 40}}]")
	b.look("budget --pack p", func() {
		b.headline("good", `has ≈\d+ claude tokens to spare at its ceiling`)
		assert.Regexp(b, `≈\d+ \(ceiling \d+\) of 40`, b.text(".card header"))
		assert.Regexp(b, `^role 70≈\d+ tok`, b.text(".card .parts"))
		assert.Regexp(b, `Not in this budget: 1 tool, of \d+ chars and ≈\d+ tokens`, b.text(".card"))
		assert.Regexp(b, `^book\d+ chars≈\d+ tok$`, b.text(".tools"))
	})
}

func (b browser) aSkippedBudget() {
	b.write("p/role.md", "Be kind.", "p/prompt.yaml", smallPack+"budgets: [{id: tools, of: tools, under: {tokens: 40}}]")
	b.look("budget --pack p", func() {
		assert.Empty(b, b.texts("h1.good"))
		assert.Contains(b, b.text("h1"), "Not checked: budget “tools”")
	})
}
