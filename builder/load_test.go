package builder_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

const oneSection = "version: 1\nsections: [{id: a, file: a.md}]\n"

func load(manifest, section string) (*builder.Pack, error) {
	return builder.LoadFS(fstest.MapFS{"prompt.yaml": {Data: []byte(manifest)}, "a.md": {Data: []byte(section)}}, "p")
}

func render(t *testing.T, manifest, section string, v builder.Variant) string {
	t.Helper()
	pack, err := load(manifest, section)
	require.NoError(t, err)
	prompt, err := builder.Source{Pack: pack}.Prompt(t.Context(), v)
	require.NoError(t, err)
	return prompt.Text
}

func ExampleLoadFS() {
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte("version: 1\nparams: {shop: {required: true}}\nsections: [{id: role, file: role.md}]")},
		"role.md":     {Data: []byte("You answer for {{.shop}}.")},
	}, "shop")
	if err != nil {
		panic(err)
	}
	params, err := pack.NewParams(map[string]string{"shop": "Corner Cycles"})
	if err != nil {
		panic(err)
	}
	prompt, err := builder.Source{Pack: pack, Params: params}.Prompt(context.Background(), nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(prompt.Text, prompt.Sections[0].SpanAt(0).From)
	// Output: You answer for Corner Cycles. shop/role.md:1:1
}

func manyToggles(n int) string {
	toggles := "toggles:\n"
	for i := range n {
		toggles += fmt.Sprintf("  t%d: {a: {}, b: {}}\n", i)
	}
	return toggles
}

func TestManifestFaultsNameThePlaceAndTheCause(t *testing.T) {
	for manifest, want := range map[string]string{
		"":                        "p/prompt.yaml:1:1: the manifest has no version",
		"version: 2\nfuture: x":   `1:10: pack format version "2" is not supported`,
		oneSection + "budget: []": `3:1: manifest: unknown key "budget"; did you mean "budgets"?`,
		oneSection + "params: {a: {maxchars: 3}}":                                `did you mean "maxChars"?`,
		oneSection + "params: {a: {type: text}}":                                 `unknown type "text"`,
		oneSection + "params: {a: {maxItems: 3}}":                                "maxItems needs type: list",
		oneSection + "params: {my-name: {}}":                                     "a template cannot name",
		oneSection + "params: {a: {type: list, sample: x}}":                      `a must be a list, not "x"`,
		oneSection + "params: {a: {type: list, maxItems: 9999, maxChars: 9999}}": "limit of 16 MiB",
		oneSection + "toggles: {t: {}}":                                          "has no options",
		oneSection + "toggles: {t: {a: {}, A: {}}}":                              `repeated option "A"`,
		oneSection + "toggles: {t: {a: {x: 1}}}":                                 `unknown param "x"`,
		oneSection + "toggles: {t: {'a b': {}}}":                                 "must be made of letters",
		oneSection + "budgets: [{id: b, under: {chars: 0}}]":                     "chars must be a whole number",
		oneSection + "budgets: [{id: b, under: {chars: 6,000}}]":                 `unknown key "000"`,
		oneSection + "budgets: [{id: b}]":                                        "has no limit",
		oneSection + "budgets: [{id: b, under: {chars: 1}, section: z}]":         `unknown section "z"`,
		oneSection + "budgets: [{id: b, under: {chars: 1}, when: {t: a}}]":       `when matches no variant: unknown toggle "t"`,
		oneSection + "forbidden: [{regex: '('}]":                                 "missing closing )",
		oneSection + "forbidden: ['']":                                           "needs either a text or a regex",
		oneSection + "rules: {secret: loud}":                                     `unknown severity "loud"`,
		oneSection + "waivers: [{rule: secret, match: x}]":                       "has no reason",
		oneSection + "waivers: [{rule: secret, reason: x}]":                      "needs a match",
		oneSection + strings.Repeat("#", 1<<20):                                  "prompt.yaml: over the limit of 1 MiB",
		"version: 1\nsections: [{id: a, file: b.md}]":                            "2:26: p/b.md: file does not exist",
		"version: 1\nsections: [{id: a, file: ../a.md}]":                         "outside the pack's folder",
		"version: 1\nsections: [{id: a, file: /etc/hosts}]":                      "outside the pack's folder",
		"version: 1\nsections: [{id: a, file: a.md, when: x}]":                   `when: unknown param "x"`,
		"version: 1\nsections: [{id: a, file: a.md}, {id: a, file: a.md}]":       `repeated section id "a"`,
	} {
		_, err := load(manifest, "text")
		require.ErrorContains(t, err, want)
	}
	_, err := load(oneSection+manyToggles(100), "text")
	assert.NoError(t, err)
}

func TestASymlinkCannotLeaveThePack(t *testing.T) {
	dir := t.TempDir()
	pack := filepath.Join(dir, "pack")
	require.NoError(t, os.Mkdir(pack, 0o700))
	for name, content := range map[string]string{"outside.md": "private", "pack/inside.md": "public", "pack/prompt.yaml": oneSection} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	link := filepath.Join(pack, "a.md")
	if os.Symlink("../outside.md", link) != nil {
		t.Skip("symlinks are not available")
	}
	_, err := builder.Load(pack)
	require.ErrorContains(t, err, "leads outside the pack's folder")

	require.NoError(t, os.Remove(link))
	require.NoError(t, os.Symlink("inside.md", link))
	_, err = builder.Load(pack)
	assert.NoError(t, err)
}

func TestValuesAreLayeredInOrder(t *testing.T) {
	manifest := oneSection + `
params: {a: {sample: s, default: d}, o: {type: object, sample: {x: 1, y: 2}}}
toggles:
  first: {keep: {}, set: {a: 007, o: {x: null, z: 3}}}
  second: {keep: {}, drop: {a: null}}`
	assert.Equal(t, "s map[x:1 y:2]", render(t, manifest, "{{.a}} {{.o}}", nil))
	assert.Equal(t, "007 map[y:2 z:3]", render(t, manifest, "{{.a}} {{.o}}", builder.Variant{"first": "set"}))
	assert.Equal(t, "d", render(t, manifest, "{{.a}}", builder.Variant{"first": "set", "second": "drop"}))
}

func TestLongestFillsWhatIsPresent(t *testing.T) {
	manifest := oneSection + `
params:
  short: {sample: ab, maxChars: 7}
  over: {sample: too long, maxChars: 3}
  absent: {maxChars: 9}
  own: {sample: x, longest: longer}
  list: {type: list, sample: [a], maxItems: 3, maxChars: 4}
`
	section, longest := `{{.short}}|{{.over}}|{{.absent}}|{{.own}}|{{join .list " "}}`, builder.Variant{"values": "longest"}
	assert.Equal(t, "ab-pad-|too long||longer|a-pa -p.1 -p.2", render(t, manifest, section, longest))

	wide := render(t, manifest+"budgets: [{id: b, under: {utf16: 99}}]", "{{.short}}", longest)
	assert.Equal(t, [2]int{7, 14}, [2]int{text.Chars(wide), text.UTF16(wide)})
}

func TestNoInputWithinItsSizesOutgrowsLongest(t *testing.T) {
	pack, err := builder.Builtin("remoteclaw")
	require.NoError(t, err)
	worst, err := builder.Source{Pack: pack}.Prompt(t.Context(), builder.Variant{"hints": "off", "senders": "one", "values": "longest"})
	require.NoError(t, err)
	nasty := func(size int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune("a\"\\[]\n\x1b🙂 ")), size-2, size, -1)
	}
	for seed := range 200 {
		prompt, err := builder.BuildSystemPrompt(builder.SystemPromptParams{
			ChannelName: "line", Timezone: "America/Argentina/Buenos_Aires", UserName: nasty(300).Example(seed), AgentID: nasty(64).Example(seed),
			WorkspaceDir: "/" + nasty(199).Example(seed), AuthorizedSenders: rapid.SliceOfN(nasty(40), 9, 10).Example(seed),
		})
		require.NoError(t, err)
		require.LessOrEqual(t, text.Chars(prompt), text.Chars(worst.Text))
	}
}

func TestInitCopiesAPackAndOverwritesNothing(t *testing.T) {
	for _, name := range builder.Builtins() {
		dir := filepath.Join(t.TempDir(), "new")
		require.NoError(t, builder.Init(dir, name))
		assert.FileExists(t, filepath.Join(dir, "prompt.schema.json"))
		copied, err := builder.Load(dir)
		require.NoError(t, err)
		assert.Contains(t, copied.Files[0].Text, "$schema=prompt.schema.json")
		builtin, err := builder.Builtin(name)
		require.NoError(t, err)
		assert.Len(t, copied.Files, len(builtin.Files))

		require.NoError(t, os.Remove(filepath.Join(dir, "hints", "line.md")))
		require.ErrorContains(t, builder.Init(dir, name), "already exists")
		assert.NoFileExists(t, filepath.Join(dir, "hints", "line.md"))
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(oneSection+"params: {a: {type: list, sample: {$lines: a.md}, maxItems: 3, maxChars: 5, untrusted: true}}", "{{range .a}}{{.}}{{end}}")
	f.Add(oneSection+"params: {o: {type: object, sample: {k: v}, fields: {k: {maxChars: 3}}}}\ntoggles: {t: {x: {o: null}}}\naliases: {t: {y: x}}", "{{.o.k}}")
	f.Add(oneSection+"budgets: [{id: b, under: {utf16: 5}}]\nforbidden: [a, {regex: b+}]\nwaivers: [{rule: r, match: m, reason: s}]", "x")
	f.Add("version: 1\ntoggles: {t: {x: {a: [1], b: {c: 2}}, y: {a: null}}}\nsections: [{id: a, heading: A, when: [a, {t: x}]}]", "")
	f.Fuzz(func(t *testing.T, manifest, section string) {
		pack, err := load(manifest, section)
		if err != nil {
			require.Regexp(t, `^p/[^:]+:\d+:\d+: `, err.Error())
			return
		}
		for _, toggle := range pack.Toggles {
			prompt, err := builder.Source{Pack: pack}.Prompt(t.Context(), builder.Variant{toggle.Name: toggle.Options[len(toggle.Options)-1]})
			require.True(t, err != nil || len(prompt.Sections) == len(pack.Sections))
		}
	})
}

func FuzzParams(f *testing.F) {
	pack, err := builder.Builtin("remoteclaw")
	require.NoError(f, err)
	f.Add(`{"channelName": "line", "workspaceDir": "/w", "userName": "a\n[[b]]", "reactionGuidance": {"level": "minimal"}}`)
	f.Add("channelName: x\nworkspaceDir: y\nauthorizedSenders: [+1, 007]\ntimezone: UTC")
	f.Fuzz(func(t *testing.T, source string) {
		file, err := text.Decode("f", []byte(source))
		if err != nil {
			return
		}
		params, err := pack.ParseParams(file)
		if err != nil {
			require.Regexp(t, `^f:\d+:\d+: `, err.Error())
			return
		}
		if prompt, err := (builder.Source{Pack: pack, Params: params}).Prompt(t.Context(), nil); err == nil {
			identity := prompt.Sections[0].Text
			require.Equal(t, 1, strings.Count(identity, "\n"))
			require.Equal(t, identity, text.Visible(identity))
		}
	})
}
