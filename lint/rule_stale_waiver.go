package lint

import (
	"path"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
)

var staleWaiverRule = Rule{
	ID: "stale-waiver", Severity: Warning,
	Summary: "a waiver that matches no finding",
	Details: `A waiver in prompt.yaml excuses the findings of one rule that its file, line and match all fit, and gives the reason.
Once the finding is gone, the waiver could only hide a new one: remove it.`,
	Bad: `-- prompt.yaml --
forbidden: [OpenClaw]
waivers: [{rule: forbidden, file: main.md, match: forked from OpenClaw, reason: users ask}]
-- main.md --
You run inside RemoteClaw.`,
	Good: `-- prompt.yaml --
forbidden: [OpenClaw]
waivers: [{rule: forbidden, file: main.md, match: forked from OpenClaw, reason: users ask}]
-- main.md --
You run inside RemoteClaw, which was forked from OpenClaw.`,
	skip: func(r *run) string {
		if len(r.pack.Waivers) == 0 {
			return ""
		}
		return needsFullSweep(r)
	},
	start: func(p *pass) hooks {
		return hooks{done: func() error {
			for i := range p.pack.Waivers {
				if waiver := &p.pack.Waivers[i]; p.ran[waiver.Rule] && !p.waiversUsed[waiver] {
					p.at(waiver.At, "", "this waiver for %s matches no finding; remove it", waiver.Rule)
				}
			}
			return nil
		}}
	},
}

// waive reports whether a waiver excuses the finding.
func (r *run) waive(f Finding) bool {
	waived := false
	for i := range r.pack.Waivers {
		if waiver := &r.pack.Waivers[i]; waiver.Rule == f.Rule && fits(waiver, f) {
			r.waiversUsed[waiver], waived = true, true
		}
	}
	return waived
}

func fits(w *builder.Waiver, f Finding) bool {
	start, end := f.At.LineBounds()
	return (w.File == "" || strings.HasSuffix("/"+f.At.File.Name, "/"+path.Clean(w.File))) &&
		(w.Line == 0 || w.Line == f.At.Line()) &&
		(strings.Contains(f.At.File.Text[start:end], w.Match) || strings.Contains(f.Message, w.Match))
}
