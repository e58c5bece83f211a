package report_test

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
)

const hostile = "<b>|`@all`|[x](y) 100% ]]> ##[error] \x1b[2J\u009b"

func written(t *testing.T, format, name, content string) string {
	t.Helper()
	pack, err := builder.Builtin("remoteclaw")
	require.NoError(t, err)
	pack.Forbidden = []builder.Ban{{Text: "OpenClaw", Message: hostile + "\n::error::injected"}}
	counter, err := tokens.New("o200k_base")
	require.NoError(t, err)
	result, err := lint.Run(t.Context(), lint.Options{Counter: counter}, builder.Source{Pack: pack, File: &text.File{Name: name, Text: content}})
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, report.Write(&out, format, result, report.Options{Version: "1.2.3"}))
	return out.String()
}

func hostileReport(t *testing.T, format string) string {
	t.Helper()
	return written(t, format, "a b,c:\x1b\n.md", "日本 OpenClaw "+hostile+" password: tulip-4471\nDear [object Object]")
}

func TestEveryFormatKeepsTextAsText(t *testing.T) {
	for _, format := range report.Formats() {
		out := hostileReport(t, format)
		assert.Equal(t, text.Visible(out), out, format)
		assert.NotContains(t, out, "tulip-4471", format)
		assert.NotContains(t, out, "\n::error::injected", format)
		assert.Equal(t, out, hostileReport(t, format), "%s must be the same on every run", format)
	}
}

func TestTextPointsAtTheFault(t *testing.T) {
	assert.Contains(t, written(t, "text", "a.md", "日本 OpenClaw"), "[forbidden]\n    1 | 日本 OpenClaw\n      |      ^^^^^^^^\n")
}

func TestGitHubCommands(t *testing.T) {
	out := hostileReport(t, "github")
	assert.Contains(t, out, `::error file=a b%2Cc%3A\x1b\n.md,line=1,col=4,endColumn=12,title=promptscope forbidden::forbidden text`)
	assert.Contains(t, out, "100%25")
	assert.Contains(t, out, "::warning file=")
	assert.Contains(t, written(t, "github", "<stdin>", "OpenClaw"), "::error title=promptscope forbidden::<stdin>:1:1: ")
}

func TestMarkdownFormsNoMarkup(t *testing.T) {
	assert.Contains(t, hostileReport(t, "markdown"), "&lt;b&gt;\\|\\`@&#8203;all\\`\\|\\[x\\](y)")
}

func TestJUnitFailsOnErrorsOnly(t *testing.T) {
	var suites struct {
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Class   string  `xml:"classname,attr"`
			Failure *string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal([]byte(hostileReport(t, "junit")), &suites))
	var failed []string
	for _, c := range suites.Cases {
		if c.Failure != nil {
			failed = append(failed, c.Class)
		}
	}
	assert.Equal(t, []string{"forbidden", "hidden-text", "hidden-text", "secret"}, failed)
	assert.Equal(t, len(failed), suites.Failures)
}

func TestSARIFHasWhatCodeScanningNeeds(t *testing.T) {
	var sarif struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID              string
				RuleIndex           int
				PartialFingerprints map[string]string
				Locations           []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(hostileReport(t, "sarif")), &sarif))
	run, fingerprints := sarif.Runs[0], map[string]bool{}
	require.Len(t, run.Results, 5)
	for _, result := range run.Results {
		assert.Equal(t, result.RuleID, run.Tool.Driver.Rules[result.RuleIndex].ID)
		assert.Equal(t, "a%20b,c%3A%1B%0A.md", result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
		fingerprints[result.PartialFingerprints["promptscope/v1"]] = true
	}
	assert.Len(t, fingerprints, 5)
}

func TestSARIFPassesTheOfficialSchema(t *testing.T) {
	const path = "../../../shared/sarif-schema-2.1.0.json"
	if _, err := os.Stat(path); err != nil {
		t.Skip("the OASIS schema is not beside this checkout")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	require.NoError(t, err)
	for _, out := range []string{hostileReport(t, "sarif"), written(t, "sarif", "<stdin>", "OpenClaw"), written(t, "sarif", "a.md", "clean")} {
		instance, err := jsonschema.UnmarshalJSON(strings.NewReader(out))
		require.NoError(t, err)
		assert.NoError(t, schema.Validate(instance))
	}
}
