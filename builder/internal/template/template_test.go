package template

import (
	"encoding/json"
	"strings"
	"testing"
	standard "text/template"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

const data = `{"name": "Mika", "empty": "", "on": true, "off": false, "list": ["a", "b", "c"], "size": 2.5,
	"map": {"k": "v"}, "rows": [{"id": "x"}, {"id": "y"}], "key": "s3"}`

var types = map[string]Type{
	"name": {Kind: value.String}, "empty": {Kind: value.String}, "absent": {Kind: value.String},
	"on": {Kind: value.Bool}, "off": {Kind: value.Bool}, "list": {Kind: value.List}, "size": {Kind: value.Number},
	"map": {Kind: value.Object}, "rows": {Kind: value.List, Fields: map[string]Type{"id": {Kind: value.String}}},
	"key": {Kind: value.String, Secret: true},
}

func render(source string) (text.Traced, error) {
	params, err := value.Parse(&text.File{Name: "p.json", Text: data})
	if err != nil {
		return text.Traced{}, err
	}
	t, err := Parse(&text.File{Name: "s.md", Text: source}, types)
	if err != nil {
		return text.Traced{}, err
	}
	return t.Execute(params)
}

var sharedWithGo = []string{
	"Hello {{.name}}!",
	"a  {{- .name -}}  \n b {{/* unseen */}}",
	"{{if .on}}1{{end}}{{if .off}}2{{else if .empty}}3{{else}}4{{end}}",
	"{{with .empty}}x{{else with .name}}{{.}}/{{$.size}}{{end}}",
	"{{range $i, $x := .list}}{{if $i}}, {{end}}{{$x}}{{end}}",
	`{{range .list}}{{if eq . "a"}}{{continue}}{{end}}{{.}}{{break}}{{end}}`,
	"{{range .rows}}{{.id}}{{end}} {{range slice .list 3}}x{{else}}none{{end}}",
	`{{$s := "1"}}{{if .on}}{{$s = "2"}}{{end}}{{$s}}{{with $s := "3"}}{{$s}}{{end}}{{$s}}`,
	`{{or .empty .name}} {{and .name .map.k}} {{not .off}} {{.empty | or .name}}`,
	`{{eq .name "x" "Mika"}} {{ne 1 2}} {{lt (len .list) 10}} {{ge .size 2.5}} {{gt "b" "a"}} {{le 2 1}}`,
	`{{index .list 1}} {{index .map "k"}} {{(index .rows 0).id}} {{slice .name 1 3}} {{.list}} {{.map}}`,
	`{{printf "%-6s|%q|%03d|%.2f|%t" .name .name 7 .size .on}} {{print .name "!"}} {{"{{"}}`,
	`{{print 1 2 "a" .on}} {{println .name 1}}{{html "<a>"}} {{js "a'b"}} {{"a b&" | urlquery}}`,
}

func TestOutputEqualsTextTemplate(t *testing.T) {
	var params map[string]any
	require.NoError(t, json.Unmarshal([]byte(data), &params))
	for _, source := range sharedWithGo {
		var want strings.Builder
		require.NoError(t, standard.Must(standard.New("").Parse(source)).Execute(&want, params))
		got, err := render(source)
		require.NoError(t, err, source)
		assert.Equal(t, want.String(), got.Text, source)
	}
}

func TestWhatGoTemplatesLack(t *testing.T) {
	for source, want := range map[string]string{
		`[{{.absent}}{{.map.none.deeper}}{{index .list 9}}]`:    "[]",
		`{{join .list ", "}} {{.list | join "+"}}`:              "a, b, c a+b+c",
		`{{has .list "b"}} {{has .list "z"}}`:                   "true false",
		`{{slice "日本語" 0 2}} {{slice .name 0 99}} {{len "日本"}}`: "日本 Mika 2",
		`{{hash " abc "}}`:    "ba7816bf8f01",
		`{{hash "abc" .key}}`: "5ce9962e8f88",
	} {
		got, err := render(source)
		require.NoError(t, err, source)
		assert.Equal(t, want, got.Text)
	}
}

func TestFaultsAndLimits(t *testing.T) {
	for source, want := range map[string]string{
		"a\n{{if .off}}{{.anme}}{{end}}":    `s.md:2:14: unknown param "anme"; did you mean "name"?`,
		"{{name}}":                          "name is a param; write .name",
		"{{upper .name}}":                   `unknown function "upper"`,
		"{{range .list}}{{.name}}{{end}}":   "write $.name",
		"{{range .rows}}{{.di}}{{end}}":     `unknown field "di"`,
		"{{.name.first}}":                   "text has no field first",
		"{{.}}":                             "stands for all params",
		"{{.key}}":                          ".key is secret",
		"{{hash .key}}":                     ".key is secret",
		"{{not}}":                           "not cannot take 0 arguments",
		"{{printf .name | len}}{{.name 1}}": "takes no arguments",
		"{{range 1000000000000}}{{end}}":    "range takes only a list, not a number",
		"{{range or 0 5}}{{end}}":           "range takes only a list, not a number",
		"a\n{{define \"x\"}}b{{end}}":       "s.md:2:1: define, block and template are not allowed",
		`{{template "x"}}`:                  "not allowed",
		"a\n{{.name\n\nb":                   "s.md:2:1: invalid template: unclosed action",
		"{{if .on}}":                        "has no {{end}}",
		`{{printf "%99999999d" 1}}`:         "limit of 16 MiB",
		`{{printf "%*d" 99999999 1}}`:       "a width must be a short number",

		strings.Repeat("{{if .on}}", 65) + strings.Repeat("{{end}}", 65):              "limit of 64 levels",
		strings.Repeat("{{range $.list}}", 60) + strings.Repeat("{{end}}", 60):        "limit of 4,000,000 steps",
		`{{$a := "0123456789"}}` + strings.Repeat(`{{$a = printf "%s%s" $a $a}}`, 40): "limit of 16 MiB",
	} {
		_, err := render(source)
		assert.ErrorContains(t, err, want, source)
	}
}

func TestSpansLeadBackToTheSource(t *testing.T) {
	got, err := render("Hi {{.name}},\n{{if .on}}\n  bye{{end}}")
	require.NoError(t, err)
	assert.Equal(t, "s.md:1:2", got.SpanAt(1).From.String())
	assert.Equal(t, "p.json:1:11", got.SpanAt(3).From.String())
	assert.Equal(t, "s.md:3:3", got.SpanAt(strings.Index(got.Text, "bye")).From.String())
}

func TestReadsAndPrints(t *testing.T) {
	parsed, err := Parse(&text.File{Text: `{{if .on}}{{$n := .name}}{{$n}}{{end}}{{len .list}}{{range .rows}}{{.id}}{{end}}`}, types)
	require.NoError(t, err)
	assert.Equal(t, []string{"on", "name", "list", "rows"}, parsed.Reads)
	assert.Equal(t, []string{"name", "rows"}, parsed.Prints)
}

func FuzzTemplate(f *testing.F) {
	for _, source := range sharedWithGo {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		got, err := render(source)
		if err != nil {
			require.Regexp(t, `^s\.md:\d+:\d+: `, err.Error())
			return
		}
		end := 0
		for _, span := range got.Spans {
			require.Equal(t, end, span.Start, "spans must cover the text")
			end = span.End
			if span.Copied {
				require.True(t, strings.HasPrefix(span.From.File.Text[span.From.Offset:], got.Text[span.Start:span.End]))
			}
		}
		require.Len(t, got.Text, end)
	})
}
