// The browser driver is slow to compile, so it is left out of the other builds that CI checks.

//go:build linux && !race

package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A pageView is a way to look at a page.
type pageView struct {
	name, scheme, paper string
	width, height       int64
}

var pageViews = []pageView{
	{"light", "light", "rgb(255, 255, 255)", 1280, 800},
	{"dark", "dark", "rgb(20, 24, 29)", 1280, 800},
	{"phone", "dark", "rgb(20, 24, 29)", 390, 844},
}

// pageHelpers are there for every script that a test evaluates.
const pageHelpers = `
var all = (selector, root = document) => [...root.querySelectorAll(selector)];
var unfold = () => all("details").forEach((d) => d.open = true);
var luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((c) => c / 255)
	.map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
	.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
var ground = (e) => {
	const colour = getComputedStyle(e).backgroundColor;
	return colour === "rgba(0, 0, 0, 0)" ? ground(e.parentElement) : colour;
};
var faint = () => all("body *").filter((e) => [...e.childNodes].some((n) => n.data?.trim())).filter((e) => {
	const [a, b] = [getComputedStyle(e).color, ground(e)].map((colour) => luminance(colour) + 0.05);
	return Math.max(a / b, b / a) < 4.5;
}).map((e) => e.outerHTML);
`

// A browser is a tab of Chromium.
type browser struct {
	*testing.T
	tab context.Context
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("it needs chromium")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func (b browser) do(actions ...chromedp.Action) {
	b.Helper()
	require.NoError(b, chromedp.Run(b.tab, actions...))
}

// look runs a command, and has a check look at its page in each view. It then checks what holds of every page.
func (b browser) look(command string, check func()) {
	b.Helper()
	var html, stderr bytes.Buffer
	run(append(strings.Fields(command), "--format", "html"), nil, &html, &stderr)
	require.Contains(b, html.String(), "</html>", stderr.String())
	file := filepath.Join(b.TempDir(), "review.html")
	require.NoError(b, os.WriteFile(file, html.Bytes(), 0o600))
	for _, view := range pageViews {
		scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: view.scheme}}
		b.do(chromedp.EmulateViewport(view.width, view.height), emulation.SetEmulatedMedia().WithFeatures(scheme),
			chromedp.Navigate("file://"+file), chromedp.Evaluate(pageHelpers, nil))
		b.keepPicture(view)
		check()
		b.do(chromedp.Evaluate("unfold()", nil))
		assert.Equal(b, []string{view.paper, "Prompt review"}, b.strings("[ground(document.body), document.title]"))
		assert.Empty(b, b.strings("faint()"), "text with too little contrast in %s", view.name)
		assert.Empty(b, b.texts("script, img, link, iframe"))
		assert.Zero(b, b.number("document.documentElement.scrollWidth - document.documentElement.clientWidth"), view.name)
	}
}

// keepPicture writes the first screen to the folder that SCREENSHOTS names, if it names one.
func (b browser) keepPicture(view pageView) {
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		var picture []byte
		b.do(chromedp.CaptureScreenshot(&picture))
		require.NoError(b, os.WriteFile(filepath.Join(dir, filepath.Base(b.Name())+"-"+view.name+".png"), picture, 0o600))
	}
}

func (b browser) strings(script string) (values []string) {
	b.Helper()
	b.do(chromedp.Evaluate(script, &values))
	return values
}

func (b browser) number(script string) (value float64) {
	b.Helper()
	b.do(chromedp.Evaluate(script, &value))
	return value
}

// texts returns the text of each element that a selector matches, folded away or not.
func (b browser) texts(selector string) []string {
	b.Helper()
	return b.strings("all(`" + selector + "`).map((e) => e.textContent.trim().replace(/\\s+/g, ' '))")
}

func (b browser) text(selector string) string {
	b.Helper()
	return strings.Join(b.texts(selector), " | ")
}

// inOrderOnFirstScreen checks that the first match of each selector is in view, whole and below the one before.
func (b browser) inOrderOnFirstScreen(selectors ...string) {
	b.Helper()
	above := 0.0
	for _, selector := range selectors {
		element := "all(`" + selector + "`)[0]"
		assert.NotZero(b, b.number("+"+element+".checkVisibility()"), selector)
		assert.GreaterOrEqual(b, b.number(element+".getBoundingClientRect().top")+1, above, selector)
		above = b.number(element + ".getBoundingClientRect().bottom")
	}
	assert.LessOrEqual(b, above, b.number("innerHeight + 1"))
}

func (b browser) printedPages() int {
	var pdf []byte
	b.do(chromedp.Reload(), chromedp.ActionFunc(func(ctx context.Context) (err error) {
		pdf, _, err = page.PrintToPDF().Do(ctx)
		return err
	}))
	return bytes.Count(pdf, []byte("/Type /Page\n"))
}
