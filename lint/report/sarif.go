package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// The part of SARIF 2.1.0 that GitHub code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID       string     `json:"id"`
		Short    sarifText  `json:"shortDescription"`
		Full     sarifText  `json:"fullDescription"`
		Help     sarifText  `json:"help"`
		Defaults sarifLevel `json:"defaultConfiguration"`
	}
	sarifInvocation struct {
		Successful    bool           `json:"executionSuccessful"`
		Notifications []sarifMessage `json:"toolExecutionNotifications"`
	}
	sarifLevel struct {
		Level lint.Severity `json:"level"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifMessage struct {
		sarifLevel
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    string `json:"ruleId"`
		RuleIndex int    `json:"ruleIndex"`
		sarifMessage
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

// writeSARIF has one run for all prompts, since code scanning takes one for each tool.
func writeSARIF(w io.Writer, prompts []Linted, o Options) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}, Invocations: []sarifInvocation{{Successful: true}}}
	run.Tool.Driver = sarifDriver{Name: "promptscope", Version: o.Version}
	rules := lint.Rules()
	for _, rule := range rules {
		help := fmt.Sprintf("%s\nRun `promptscope rules %s` for examples.", rule.Details, rule.ID)
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules,
			sarifRule{rule.ID, sarifText{rule.Summary}, sarifText{rule.Details}, sarifText{help}, sarifLevel{rule.Severity}})
	}
	repeats := map[string]int{}
	for _, p := range prompts {
		run.add(p, rules, repeats)
	}
	return encode(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}, "{")
}

func (run *sarifRun) add(p Linted, rules []lint.Rule, repeats map[string]int) {
	invocation := &run.Invocations[0]
	notify := func(level lint.Severity, message string) {
		invocation.Notifications = append(invocation.Notifications, sarifSay(level, text.Inline(strings.TrimPrefix(p.Name+": "+message, ": "))))
	}
	if p.Err != nil {
		invocation.Successful = false
		notify(lint.Error, p.Err.Error())
		return
	}
	for _, remark := range append(remarks(p.Result), summary(p.Result)) {
		notify("note", remark)
	}
	for _, f := range p.Result.Findings {
		var location sarifLocation
		file, message := f.File, fullMessage(f)
		location.Physical.Region = sarifRegion{f.Line, f.Column, f.Line, f.EndColumn}
		if !text.OnDisk(file) { // GitHub refuses a result that has no file
			file, message = cmp.Or(p.Anchor, "."), text.Inline(position(f))+": "+message
			location.Physical.Region = sarifRegion{1, 1, 1, 2}
		}
		location.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: file}).EscapedPath(), ":", "%3A")
		// No line number goes in, so that an alert survives edits above it.
		fingerprint := fmt.Sprintf("%x", sha256.Sum256([]byte(f.Rule+"\x00"+f.File+"\x00"+f.Snippet)))[:16]
		repeats[fingerprint]++
		run.Results = append(run.Results, sarifResult{
			RuleID: f.Rule, RuleIndex: slices.IndexFunc(rules, func(rule lint.Rule) bool { return rule.ID == f.Rule }),
			sarifMessage: sarifSay(f.Severity, message), Locations: []sarifLocation{location},
			Fingerprints: map[string]string{"promptscope/v1": fmt.Sprintf("%s:%d", fingerprint, repeats[fingerprint])},
		})
	}
}

// sarifSay keeps text from forming what SARIF reads as a link or an argument.
func sarifSay(level lint.Severity, message string) sarifMessage {
	return sarifMessage{sarifLevel{level}, sarifText{strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}").Replace(message)}}
}
