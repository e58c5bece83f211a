// The browser driver is slow to compile, so it is left out of the other builds that CI checks.

//go:build linux && !race

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
)

// Set SCREENSHOTS to a folder to keep a picture of each view.
func TestThePageInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("it needs chromium")
	}
	t.Chdir(t.TempDir())
	for _, dir := range []string{"before", "prompt"} {
		require.NoError(t, builder.Init(dir, "remoteclaw"))
	}
	hints, err := os.ReadFile("prompt/hints/line.md")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("prompt/hints/line.md", append(hints, `- Never send <img src=x onerror="document.title='run'"> as a card.`...), 0o600))
	var page, stderr bytes.Buffer
	require.Zero(t, run([]string{"diff", "before", "--pack", "prompt", "--format", "html"}, nil, &page, &stderr), stderr.String())
	file, err := filepath.Abs("review.html")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, page.Bytes(), 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	for _, view := range []struct {
		name, media, scheme, paper string
		width                      int64
	}{
		{"light", "screen", "light", "rgb(255, 255, 255)", 1000},
		{"phone", "screen", "dark", "rgb(20, 24, 29)", 360},
		{"print", "print", "dark", "rgb(255, 255, 255)", 760},
	} {
		var seen struct {
			Verdict, First, Paper, Title, Changed string
			Overflow, Foreign                     int
			Filled                                float64
		}
		var picture []byte
		require.NoError(t, chromedp.Run(ctx,
			chromedp.EmulateViewport(view.width, 760),
			emulation.SetEmulatedMedia().WithMedia(view.media).WithFeatures([]*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: view.scheme}}),
			chromedp.Navigate("file://"+filepath.ToSlash(file)), chromedp.CaptureScreenshot(&picture),
			chromedp.Evaluate(`(() => {
				document.querySelectorAll("details").forEach((d) => d.open = true);
				const $ = (s) => document.querySelector(s), bar = $(".bar");
				return {Verdict: $("h1").innerText, First: $(".card").innerText, Paper: getComputedStyle(document.body).backgroundColor, Title: document.title,
					Changed: $(".card pre .new").innerText, Overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
					Foreign: document.querySelectorAll("script, img, link, iframe").length,
					Filled: [...bar.querySelectorAll("span")].reduce((sum, s) => sum + s.getBoundingClientRect().width, 0) / bar.clientWidth};
			})()`, &seen)))
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			require.NoError(t, os.WriteFile(filepath.Join(dir, view.name+".png"), picture, 0o600))
		}
		var worst int
		_, figures, _ := strings.Cut(strings.ReplaceAll(seen.First, ",", ""), "\n")
		_, err := fmt.Sscanf(figures, "%d of 6000", &worst)
		require.NoError(t, err, seen.First)
		assert.Contains(t, seen.Verdict, fmt.Sprintf("“line”, has %d chars to spare", 6000-worst))
		assert.InDelta(t, float64(worst)/6000, seen.Filled, 0.01)
		assert.Contains(t, seen.Changed, "<img src=x")
		assert.Equal(t, view.paper, seen.Paper)
		assert.Equal(t, "Prompt review", seen.Title)
		assert.Zero(t, seen.Overflow+seen.Foreign, view.name)
	}
}
