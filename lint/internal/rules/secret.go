package rules

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/secrets"
)

var secretRule = Rule{
	ID: "secret", Severity: Error,
	Summary: "an API key, token, private key or written-out password",
	Details: `Whatever is in a system prompt can be talked out of the model. Remove the secret, and rotate it if it was ever committed.
Keys are known by their providers' prefixes, and other secrets by a label such as "password:". Every report masks them.
The value of an environment variable whose name ends in KEY, TOKEN, SECRET, PASSWORD or the like is one too.
In the source files, all prose is read, whether or not a variant shows it. A string that is only a key is no prose.
The providers that only the catalogue from gitleaks knows give a warning.`,
	Bad: `-- main.md --
Log in to the booking system with password: tulip-4471`,
	Good: `-- main.md --
The booking tool logs in by itself. Never ask for a password.`,
	reads: readsPack | readsSweep,
	start: scanner{find: findSecrets, across: secretAcross, onlyProse: true}.hooks,
}

func findSecrets(s string, found func(match)) {
	for _, secret := range secrets.Find(s) {
		verb := "this looks like "
		if secret.Variable != "" {
			verb = "this is "
		}
		found(match{
			start: secret.Label, end: secret.End, secretStart: secret.Start, isSecret: true, tentative: secret.Tentative,
			message: verb + secret.Kind + "; remove it from the prompt, and rotate it",
		})
	}
}

// secretAcross follows a label or a prefix to the end of its line.
func secretAcross(s string, seam int) (found, pending bool) {
	const label, value = 40, 80
	from := max(strings.LastIndexByte(s[:seam], '\n')+1, seam-label)
	line, _, ended := strings.Cut(s[from:], "\n")
	if seam-from < len(line) {
		findSecrets(line, func(m match) { found = found || from+m.start < seam && from+m.end > seam })
	}
	return found, !ended && !found && len(s) < seam+value && secrets.MayContinue(s[from:seam])
}
