package report

import (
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
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes a test case of each finding, each quiet rule and each skip.
func writeJUnit(w io.Writer, r *lint.Result, _ Options) error {
	suite := junitSuite{Name: "promptscope " + text.Inline(r.Pack), Output: closing(r, Options{}), Skipped: len(r.Skipped)}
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
	encoded, err := xml.MarshalIndent(struct {
		XMLName  xml.Name   `xml:"testsuites"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Suite    junitSuite `xml:"testsuite"`
	}{Tests: suite.Tests, Failures: suite.Failures, Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	}
	return err
}
