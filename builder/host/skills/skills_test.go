package skills_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/text"
)

func Example() {
	folder := fstest.MapFS{"tides/SKILL.md": {Data: []byte("---\ndescription: Look up high & low water.\n---\n")}}
	found, err := skills.Discover([]skills.Root{{Source: "personal", FS: folder, Location: "/home/a/.agents/skills"}}, skills.DefaultLimits())
	if err != nil {
		panic(err)
	}
	fmt.Println(skills.Select(found, skills.Host{OS: "linux", Home: "/home/a"}, skills.DefaultLimits()).Block.Text)
	// Output:
	// <available_skills>
	//   <skill>
	//     <name>tides</name>
	//     <description>Look up high &amp; low water.</description>
	//     <location>~/.agents/skills/tides/SKILL.md</location>
	//   </skill>
	// </available_skills>
}

var host = skills.Host{OS: "linux", Bins: []string{"git", "curl"}, Env: []string{"KEY"}, Config: []string{"a.b"}, Home: "/h"}

// root makes a source from folder names, each followed by its SKILL.md.
func root(source string, pairs ...string) skills.Root {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]+"/SKILL.md"] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return skills.Root{Source: source, FS: fsys, Dir: source, Location: "/home/" + source}
}

func selected(t testing.TB, limits skills.Limits, roots ...skills.Root) *skills.Snapshot {
	t.Helper()
	found, err := skills.Discover(roots, limits)
	require.NoError(t, err)
	return skills.Select(found, host, limits)
}

func statuses(snapshot *skills.Snapshot) string {
	var all []string
	for _, skill := range snapshot.Skills {
		all = append(all, fmt.Sprintf("%s/%s %s", skill.Source, skill.Name, skill.Status))
	}
	return strings.Join(all, ", ")
}

const plain = "---\ndescription: d\n---\n"

func with(metadata string) string { return "---\ndescription: d\nmetadata:" + metadata + "\n---\n" }

func TestUntidyFrontMatter(t *testing.T) {
	for content, want := range map[string]string{
		"---\r\nname: '007'\r\ndescription: >\r\n  two\r\n  lines\r\nlicense: MIT\r\n--- \r\nbody": "007 included: two lines",
		"\ufeff" + plain: "f included: d; the file starts with a BOM",
		with("\n  {\n    \"openclaw\":\n      {\n        \"os\": [\"darwin\", \"linux\"],\n        \"requires\": { \"bins\": [\"git\"], \"env\": [\"KEY\"] },\n      },\n  }"): "f included",
		with(` {"openclaw": {"requires": {"bins": "git, jq", "config": ["a.b", "c"]}}}`):                                                                                       "f ineligible: d; it needs bin jq; config c",
		with(` '{"openclaw": {"os": "darwin"}}'`):                     "f ineligible: d; it is for darwin, not linux",
		with(" {openclaw: {requires: {anyBins: [wget, curl]}}}"):      "f included",
		with(" {openclaw: {requires: {anyBins: [wget], env: [NO]}}}"): "f ineligible: d; it needs one of the bins wget; env NO",
		with(" {openclaw: {always: true, requires: {bins: [jq]}}}"):   "f included",
		with(" {openclaw: {always: true, os: [win32]}}"):              "f ineligible",
		with(" [odd]"): "f included",
		"---\ndescription: d\ndisable-model-invocation: true\n---\n":          "f disabled",
		"---\nname: n\ndescription: Plan trips. Use when: dates known\n---\n": "f invalid: ; line 3: invalid YAML: a colon inside an unquoted value; put the value in quotes",
		"---\nname: n\n---\n":                    "n invalid: ; line 1: the front matter has no description",
		"---\nname: a-1\ndescription: d\n---\n":  "a-1 included: d; ",
		"---\nname: A--1\ndescription: d\n---\n": "A--1 included: d; the agentskills spec does not allow its name",
		"# Just text\n":                          "f invalid: ; line 1: there is no front matter",
		"---\ndescription: d\n":                  "f invalid: ; line 1: the front matter is not closed",
		"---\n\xe9 x":                            "f invalid: ; line 2: these bytes are no text",
	} {
		skill := selected(t, skills.DefaultLimits(), root("extra", "f", content)).Skills[0]
		got := fmt.Sprintf("%s %s: %s; %s", skill.Name, skill.Status, skill.Description, cmp.Or(skill.Warning, skill.Reason))
		assert.True(t, strings.HasPrefix(got, want), "%q gave %q", content, got)
	}
}

func TestALaterSourceReplacesAnEarlierOneInItsPlace(t *testing.T) {
	snapshot := selected(t, skills.DefaultLimits(),
		root("workspace", "a", plain, "z", plain, "y", "broken", ".hidden", plain, "node_modules", plain),
		root("bundled", "y", plain, "z", plain))
	assert.Equal(t, "bundled/y included, bundled/z shadowed, workspace/a included, workspace/y invalid, workspace/z included", statuses(snapshot))
	assert.Regexp(t, `(?s)/home/bundled/y.*/home/workspace/z.*/home/workspace/a`, snapshot.Block.Text)
}

func TestTheThreeLimits(t *testing.T) {
	long := "---\ndescription: " + strings.Repeat("x", 60) + "\n---\n"
	source := root("extra", "a", plain, "b", long, "c", plain)
	whole := text.UTF16(selected(t, skills.DefaultLimits(), source).Block.Text)
	for _, limits := range []skills.Limits{
		{MaxFileBytes: 9999, MaxSkills: 9, MaxChars: whole, PreambleChars: 1}, {MaxFileBytes: 9999, MaxSkills: 9, MaxChars: whole, MaxFolders: 1},
	} {
		assert.Less(t, text.UTF16(selected(t, limits, source).Block.Text), whole)
	}
	for want, limits := range map[string]skills.Limits{
		"included included included": {MaxFileBytes: len(long), MaxSkills: 3, MaxChars: whole},
		"included dropped included":  {MaxFileBytes: len(long) - 1, MaxSkills: 2, MaxChars: whole},
		"included included dropped":  {MaxFileBytes: 999, MaxSkills: 2, MaxChars: whole},
		"included dropped dropped":   {MaxFileBytes: 999, MaxSkills: 3, MaxChars: whole - 150},
		"dropped dropped dropped":    {MaxFileBytes: 999, MaxSkills: 3, MaxChars: 50},
	} {
		snapshot := selected(t, limits, source)
		assert.Equal(t, want, fmt.Sprint(snapshot.Skills[0].Status, " ", snapshot.Skills[1].Status, " ", snapshot.Skills[2].Status))
		assert.Equal(t, strings.Count(want, "included"), strings.Count(snapshot.Block.Text, "<skill>"))
		assert.Equal(t, strings.HasPrefix(want, "dropped"), snapshot.Block.Text == "")
	}
}

func TestSymlinksAreFollowedAndLoopsEnd(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, root("", "elsewhere/real", plain, "skills/good", plain).FS))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "skills", "knot"), 0o700))
	for link, target := range map[string]string{"linked": "../elsewhere/real", "self": "self", "up": ".", "knot/SKILL.md": "SKILL.md"} {
		if os.Symlink(target, filepath.Join(dir, "skills", link)) != nil {
			t.Skip("symlinks are not available")
		}
	}
	snapshot := selected(t, skills.DefaultLimits(), skills.Root{Source: "extra", FS: os.DirFS(filepath.Join(dir, "skills"))})
	assert.Equal(t, "extra/good included, extra/knot invalid, extra/linked included", statuses(snapshot))
}

func TestThisMachine(t *testing.T) {
	t.Setenv("SET_HERE", "1")
	found, err := skills.Discover([]skills.Root{root("extra", "a", with(" {openclaw: {requires: {bins: [go, no-such-bin], env: [SET_HERE, NOT_SET]}}}"))}, skills.DefaultLimits())
	require.NoError(t, err)
	machine := skills.ThisMachine(found)
	assert.Equal(t, [][]string{{"go"}, {"SET_HERE"}}, [][]string{machine.Bins, machine.Env})
}

func TestASnapshotRendersTheSameAgain(t *testing.T) {
	taken := selected(t, skills.DefaultLimits(), root("extra", "a", "---\ndescription: <b> \"日本\"\n---\n", "b", "broken"))
	saved, err := json.Marshal(taken)
	require.NoError(t, err)
	opened, err := skills.ParseSnapshot(&text.File{Name: "s.json", Text: string(saved)})
	require.NoError(t, err)
	assert.Equal(t, taken.Block.Text, opened.Block.Text)
	again, err := json.Marshal(opened)
	require.NoError(t, err)
	assert.Equal(t, string(saved), string(again))

	_, err = skills.ParseSnapshot(&text.File{Name: "s.json", Text: `{"version": 2}`})
	assert.ErrorContains(t, err, "s.json:1:1: this is no skill snapshot of version 1")
}

func FuzzFrontMatter(f *testing.F) {
	for _, seed := range []string{plain, with(` {"openclaw": {"os": "a, b",},}`), "---\nname: <a>\ndescription: |\n  x\n  y\n---", "---\n---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		snapshot := selected(t, skills.DefaultLimits(), root("extra", "a", content, "b", "---\nname: \"\\0other\"\ndescription: d\n---\n"))
		require.Len(t, snapshot.Skills, 2)
		require.NotEmpty(t, snapshot.Skills[0].Reason)
		if entries := strings.Count(snapshot.Block.Text, "<skill>"); entries > 0 {
			require.Equal(t, 1+5*entries, strings.Count(snapshot.Block.Text, "\n"))
			require.Equal(t, 2+8*entries, strings.Count(snapshot.Block.Text, "<"))
		}
	})
}

func BenchmarkSkills(b *testing.B) {
	for _, count := range []int{200, 2000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var pairs []string
			for i := range count {
				pairs = append(pairs, fmt.Sprint("skill-", i), with(` {"openclaw": {"requires": {"bins": ["git"]}}}`)+strings.Repeat("Step. ", 200))
			}
			dir := b.TempDir()
			require.NoError(b, os.CopyFS(dir, root("", pairs...).FS))
			for b.Loop() {
				require.Len(b, selected(b, skills.Limits{MaxFileBytes: 256_000, MaxSkills: 150, MaxChars: 30_000}, skills.Root{Source: "extra", FS: os.DirFS(dir)}).Skills, count)
			}
		})
	}
}
