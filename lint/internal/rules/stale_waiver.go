package rules

import "context"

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
	skip: func(r Subject) string {
		if len(r.Source.Pack.Waivers) == 0 {
			return ""
		}
		return needsFullSweep(r)
	},
	reads: readsWaivers,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error {
			for _, waiver := range p.idleWaivers() {
				p.at(waiver.At, "", "this waiver for %s matches no finding; remove it", waiver.Rule)
			}
			return nil
		}}
	},
}
