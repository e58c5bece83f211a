package find

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
)

const opening = "You answer for a bicycle shop."

func missed(report *reach.Report) (texts []string) {
	for _, gap := range report.Gaps {
		for _, p := range gap.Passages {
			texts = append(texts, p.Parts[0].Text)
		}
	}
	return texts
}

func numbered(format string, count int) string {
	var all []string
	for i := range count {
		all = append(all, fmt.Sprintf(format, i))
	}
	return strings.Join(all, ",\n")
}

func TestOnlyProseThatIsTiedToThePromptIsMissed(t *testing.T) {
	for name, test := range map[string]struct {
		code string
		want []string
	}{
		"a sentence":       {`out.push("Offer a free service.")`, []string{"Offer a free service."}},
		"no blanks":        {`out.push("请为这位顾客提供免费保养。")`, []string{"请为这位顾客提供免费保养。"}},
		"a label":          {"out.push(`Customer: ${p.name}`)", []string{"Customer: "}},
		"a media type":     {"out.push(`data:application/pdf;base64,${p.scan}`)", nil},
		"a time zone":      {`out.push(p.clock("America/Los_Angeles"))`, nil},
		"a query":          {`out.push(p.db.all("select name from customers where id = ?"))`, nil},
		"an event":         {`p.events.capture("Prompt was built", {source: "the prompt builder"})`, nil},
		"a helper's event": {`const track = (event) => { p.send(event) }; track("Prompt was built")`, nil},
		"a helper's line":  {`const add = (line) => { out.push(line) }; add("Ask for a receipt.")`, []string{"Ask for a receipt."}},
		"a small table":    {`out.push({a: "Keep a dry tone."}[p.tone])`, []string{"Keep a dry tone."}},
		"a large table":    {"out.push({" + numbered(`k%[1]d: "Label number %[1]d of the app"`, 40) + "}[p.key])", nil},
		"many records":     {"out.push([" + numbered(`{about: "A bell of size %d"}`, 40) + "].find(p.test).about)", nil},
		"any key of data":  {`out.push(labels[p.key])`, nil},
		"one key of data":  {`out.push(labels.bye)`, []string{"Thank you for coming."}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			labels := `{"hello": "Welcome to the shop.", "bye": "Thank you for coming."}`
			require.NoError(t, os.WriteFile(filepath.Join(dir, "en.json"), []byte(labels), 0o600))
			s, err := entered(t, dir, fmt.Sprintf(`import labels from "./en.json"
				export default (p) => { const out = [%q]; if (p.on) { %s }; return out.join() }`, opening, test.code))
			require.NoError(t, err)
			assert.Equal(t, test.want, missed(s.Report(&reach.Run{Text: opening})))
		})
	}
}

func TestWhatIsNotMissedIsStillPlaced(t *testing.T) {
	s, err := entered(t, t.TempDir(), "export default (p) => [\n'https://example.com/help',\n{"+
		numbered(`k%[1]d: "Label number %[1]d of the app"`, 40)+"}[p.key]]")
	require.NoError(t, err)
	run := &reach.Run{Text: "https://example.com/help\nLabel number 7 of the app"}
	assert.Empty(t, s.Report(run).Gaps)
	require.Len(t, run.Spans, 2)
	assert.Equal(t, []int{2, 10}, []int{run.Spans[0].From.Line(), run.Spans[1].From.Line()})
}

func TestACommandsLargeFunctionIsTakenWholeOnlyIfItIsNamedForThePrompt(t *testing.T) {
	for name, want := range map[string][]string{
		"main":        {" Offer a free service."},
		"buildPrompt": {" Offer a free service.", "Choose a file to open."},
	} {
		dir := t.TempDir()
		source := fmt.Sprintf(`export function %s(p) {
			let lead = %q
			if (p.vip) lead += " Offer a free service."
			p.steps = [%s]
			if (p.menu) return "Choose a file to open."
			return lead }`, name, opening, numbered("p.step(%d)", 200))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "app.mjs"), []byte(source), 0o600))
		s := NewSources(dir, dir, nil)
		s.UseRepository(ReadRepository(t.Context(), dir, dir), nil)
		assert.Equal(t, want, missed(s.Report(&reach.Run{Text: opening})), name)
	}
}
