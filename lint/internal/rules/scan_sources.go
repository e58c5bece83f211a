package rules

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// inSources looks in all the text of the source files. Met has the subjects that the prompts have given findings for.
func (s scanner) inSources(p *pass, met map[string]bool) {
	if !p.readsUnreached || p.sweep.Reach == nil || len(s.when) > 0 { // a when needs a variant
		return
	}
	net, search := p.sweep.Reach.Net, s.find
	if s.anywhere != nil {
		search = s.anywhere
	}
	holds := func(written string) (found bool) {
		search(written, func(match) { found = true })
		return found
	}
	cast := net.Search
	if s.onlyProse {
		cast = net.SearchProse
	}
	cast(holds, func(t builder.SourceText) {
		s.find(t.Text, func(m match) {
			f := m.finding("", t.Traced)
			if p.Full() || f.At.File == nil || isOfPack(p.pack, f.At.File) {
				return
			}
			if m.isControl && !strings.Contains(f.At.File.Text, t.Text[m.start:m.end]) {
				return // it is written as an escape, as for a terminal's colours, and so is not hidden
			}
			where := net.Shows(t.Traced, m.start)
			if where == builder.InPrompt && met[m.subject] {
				return
			}
			if f.Start, f.End, f.Unreached = 0, 0, where == builder.Nowhere; f.Unreached {
				m.message += " (in text that no variant shows)"
			}
			p.Report(f, m.subject, "%s", m.message)
		})
	})
}

func isOfPack(pack *builder.Pack, file *text.File) bool {
	return slices.ContainsFunc(pack.Files, func(own *text.File) bool { return own.Name == file.Name })
}

// unanchored returns a pattern that also matches where a string's value stands among code.
func unanchored(pattern *regexp.Regexp) *regexp.Regexp {
	tree, _ := syntax.Parse(pattern.String(), syntax.Perl) // it has compiled
	var loosen func(*syntax.Regexp)
	loosen = func(n *syntax.Regexp) {
		if slices.Contains([]syntax.Op{syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText}, n.Op) {
			n.Op = syntax.OpEmptyMatch
		}
		for _, sub := range n.Sub {
			loosen(sub)
		}
	}
	loosen(tree)
	return regexp.MustCompile(tree.String())
}
