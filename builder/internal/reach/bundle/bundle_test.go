package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func inPlace(path string) string { return path }

// build bundles main.ts, in a folder that has some files.
func build(t *testing.T, files map[string]string, redirect func(string) string) (*Bundle, error) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	opened := map[string]*text.File{}
	for name, content := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		opened[path] = &text.File{Name: name, Text: content}
	}
	return Build(filepath.Join(root, "main.ts"), func(path string) *text.File { return opened[path] }, redirect)
}

func TestOwnFilesAreBundledAndPackagesAreNot(t *testing.T) {
	b, err := build(t, map[string]string{
		"main.ts": `import {tone} from "@/tone"; import role from "./role.md"; import dep from "dep";
			const unused = "Never called."; export default () => role + tone + dep`,
		"tsconfig.json":             `{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}`,
		"lib/tone.ts":               `export const tone: string = "Be brief."`,
		"role.md":                   "You mend bikes.",
		"node_modules/dep/index.js": `module.exports = "A package's text."`,
	}, inPlace)
	require.NoError(t, err)
	var names []string
	for _, path := range b.Files {
		names = append(names, filepath.Base(path))
	}
	assert.Equal(t, []string{"main.ts", "tone.ts", "role.md"}, names)
	for _, own := range []string{"Be brief.", "You mend bikes.", "Never called."} {
		assert.Contains(t, b.Code.Text, own)
	}
	assert.NotContains(t, b.Code.Text, "A package's text.")
}

func TestOnlyABundleThatRunsNeedsItsPackages(t *testing.T) {
	files := map[string]string{"main.ts": "import dep from \"absent\"\nexport default dep"}
	_, err := build(t, files, nil)
	require.NoError(t, err)
	_, err = build(t, files, inPlace)
	require.ErrorContains(t, err, "main.ts:1:17: cannot find the module absent")
	_, err = build(t, map[string]string{"main.ts": `export default () => import("absent")`}, inPlace)
	require.NoError(t, err, "it fails only if it is run")
}

func TestASyntaxErrorIsPlacedInItsFile(t *testing.T) {
	b, err := build(t, map[string]string{"main.ts": `import "./broken"`, "broken.ts": "\nconst a = ;"}, inPlace)
	require.ErrorContains(t, err, "broken.ts:2:11:")
	assert.Equal(t, "broken.ts", filepath.Base(b.Files[len(b.Files)-1]))
}

func TestOriginCountsColumnsInUTF16(t *testing.T) {
	const source = "type A = 1\nexport const all: string[] = [\"🚲é\", \"Second.\"]\n//# sourceMappingURL=gone.map\n"
	b, err := build(t, map[string]string{"main.ts": `export * from "./a b"`, "a b.ts": source}, inPlace)
	require.NoError(t, err)
	at, _ := b.Origin(strings.Index(b.Code.Text, `"Second."`))
	require.NotNil(t, at.File)
	assert.Equal(t, "a b.ts", at.File.Name)
	assert.Equal(t, strings.Index(source, `"Second."`), at.Offset)
}

func TestAFrameIsPlacedPastWhatWasInserted(t *testing.T) {
	b, err := build(t, map[string]string{"main.ts": "\nexport const all = [import.meta.url, fail(), other()]"}, inPlace)
	require.NoError(t, err)
	r := b.Runnable([]Insertion{{Offset: strings.Index(b.Code.Text, "fail()"), Text: "probe(), "}})
	assert.Contains(t, r.Code, `main.ts").url, probe(), fail()`)
	at := (&text.File{Text: r.Code}).At(strings.Index(r.Code, "fail()"))
	assert.Equal(t, "at main.ts:2:38", r.PlaceFrames(fmt.Sprintf("at %s:%d:%d", url, at.Line(), at.Column())))
}
