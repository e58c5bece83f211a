package lint

import "github.com/remoteclaw/promptscope/lint/internal/sweep"

var secretRule = Rule{
	ID: "secret", Severity: Error,
	Summary: "an API key, token, private key or written-out password",
	Details: `Whatever is in a system prompt can be talked out of the model. Remove the secret, and rotate it if it was ever committed.
Keys are known by their providers' prefixes, and other secrets by a label such as "password:". Every report masks them.`,
	Bad: `-- main.md --
Log in to the booking system with password: tulip-4471`,
	Good: `-- main.md --
The booking tool logs in by itself. Never ask for a password.`,
	start: func(p *pass) hooks {
		return hooks{text: func(piece *sweep.Piece) {
			for _, s := range findSecrets(piece.Text) {
				f := findingIn(piece.ID, piece.Traced, s.label, s.end)
				// Where pieces form the secret, no one file shows enough to be masked by.
				for _, span := range piece.Spans {
					part := piece.Text[min(max(span.Start, s.start), s.end):max(min(span.End, s.end), s.start)]
					if len(part) >= 4 {
						f.secrets = append(f.secrets, part)
					}
				}
				p.report(f, "", "this looks like %s; remove it from the prompt, and rotate it", s.kind)
				if p.full() {
					return
				}
			}
		}}
	},
}
