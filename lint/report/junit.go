package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func writeJUnit(w io.Writer, prompts []Linted, _ Options) error {
	var all struct {
		XMLName  xml.Name     `xml:"testsuites"`
		Tests    int          `xml:"tests,attr"`
		Failures int          `xml:"failures,attr"`
		Errors   int          `xml:"errors,attr,omitempty"`
		Suites   []junitSuite `xml:"testsuite"`
	}
	for _, p := range prompts {
		suite := suiteOf(p)
		all.Tests, all.Failures, all.Errors, all.Suites = all.Tests+suite.Tests, all.Failures+suite.Failures, all.Errors+suite.Errors, append(all.Suites, suite)
	}
	encoded, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	}
	return err
}

// suiteOf makes a test case of each finding, each quiet rule and each skip.
func suiteOf(p Linted) junitSuite {
	r, name := p.Result, text.Inline(p.Name)
	if p.Err != nil {
		return junitSuite{Name: "promptscope " + name, Tests: 1, Errors: 1, Cases: []junitCase{{Name: "run", Class: name, Error: &junitOutcome{Message: text.Inline(p.Err.Error())}}}}
	}
	suite := junitSuite{Name: "promptscope " + cmp.Or(name, text.Inline(r.Pack)), Output: closing(r, Options{}), Skipped: len(r.Skipped)}
	for _, f := range r.Findings {
		detail := strings.TrimSpace(text.Inline(position(f)) + ": " + fullMessage(f) + "\n" + text.Inline(f.Snippet))
		c := junitCase{Name: text.Inline(position(f)), Class: f.Rule, File: text.Inline(f.File), Line: f.Line, Output: detail}
		if r.Fails(f) {
			c.Failure, c.Output = &junitOutcome{text.Inline(f.Message), string(f.Severity), detail}, ""
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	for _, rule := range r.Checked {
		if !slices.ContainsFunc(r.Findings, func(f lint.Finding) bool { return f.Rule == rule }) {
			suite.Cases = append(suite.Cases, junitCase{Name: rule, Class: rule})
		}
	}
	for _, skip := range r.Skipped {
		suite.Cases = append(suite.Cases, junitCase{Name: skip.ID, Class: skip.Kind, Skipped: &junitOutcome{Message: text.Inline(skip.Reason)}})
	}
	// GitLab keeps only the first case of a name.
	repeats := map[[2]string]int{}
	for i, c := range suite.Cases {
		key := [2]string{c.Class, c.Name}
		repeats[key]++
		if repeats[key] > 1 {
			suite.Cases[i].Name += fmt.Sprintf(" (%d)", repeats[key])
		}
	}
	suite.Tests = len(suite.Cases)
	return suite
}
