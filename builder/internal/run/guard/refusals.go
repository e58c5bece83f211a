package guard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

// An Attempt is what one of our own workers has seen a builder try. One of its fields is set.
type Attempt struct {
	// Write is an absolute path, and Connect is HOST:PORT or the path of a socket.
	Write, Connect string
}

// A Refusal is something that the guard has kept a builder from.
type Refusal struct {
	// What completes "the guard refused", and Cure says how to allow it.
	What, Cure string
}

func (r Refusal) String() string { return "the guard refused " + r.What + "; " + r.Cure }

const allowNetwork = "if that is safe to repeat, add --allow-network"

// Judge returns the attempts that the system has refused.
func (g *Guard) Judge(attempts []Attempt) (refused []Refusal) {
	for _, attempt := range attempts {
		if refusal, ok := g.judge(attempt); ok && !slices.Contains(refused, refusal) {
			refused = append(refused, refusal)
		}
	}
	return refused
}

func (g *Guard) judge(attempt Attempt) (_ Refusal, refused bool) {
	if attempt.Write == "" {
		_, isOwn := paths.Within(g.sockets, attempt.Connect)
		return Refusal{"a connection to " + attempt.Connect, allowNetwork}, system().network && !g.network && !isOwn
	}
	path := paths.Real(attempt.Write)
	if !system().writes || g.mayWrite(path) || isHousekeeping(attempt.Write) {
		return Refusal{}, false
	}
	cure := "if that is safe to repeat, add --allow-write " + text.Relative(folderAbove(path))
	return Refusal{"a write to " + text.Relative(path), cure}, true
}

var housekeeping = text.LazyRegexp(`__pycache__|\.git/index\.lock|/dev/(?:std|fd/|tty|null)|pyenv: cannot rehash`)

func isHousekeeping(s string) bool { return housekeeping().MatchString(s) }

// folderAbove returns the nearest that exists, since only such a one can be allowed.
func folderAbove(path string) string {
	dir := filepath.Dir(path)
	if _, err := os.Stat(dir); err != nil && dir != path {
		return folderAbove(dir)
	}
	return dir
}

var (
	// denial is how the system's refusal reads in the words of runtimes and tools.
	denial = text.LazyRegexp(`(?:: |\] |- |\()(?:[Pp]ermission denied|[Oo]peration not permitted)|\bE(?:ACCES|PERM)\b|` +
		`readonly database|unable to open database file|` + unreachable)
	aboutNetwork  = text.LazyRegexp(`(?i)connect|socket|dial |urlopen|/dev/tcp|` + unreachable)
	aboutDownload = text.LazyRegexp(`(?i)\bdownload|npm (?:ERR|error)|failed to fetch|/pkg/mod\b|module cache`)
)

// unreachable is how a refused connection reads where the system's own words are dropped.
const unreachable = `\bEAI_AGAIN\b|failure in name resolution|Could not resolve host|Couldn't connect to server|Failed to connect to|Unable to connect\. `

// Recognize returns the refusal that a builder's stderr or error tells of, if any. That is all
// that is known of a process which is not one of our own workers.
func (g *Guard) Recognize(said string) []Refusal {
	for line := range strings.Lines(said) {
		if !denial().MatchString(line) || isHousekeeping(line) {
			continue
		}
		quoted := " (" + text.Head(secrets.Mask(strings.TrimSpace(line)), 200, text.Chars) + ")"
		isNetwork := aboutNetwork().MatchString(line)
		switch {
		case isNetwork && (g.network || !system().network), !isNetwork && (g.writesAnywhere() || !system().writes):
			continue
		case aboutDownload().MatchString(said):
			return []Refusal{{"a download" + quoted, "fetch the dependencies first, as with go mod download"}}
		case isNetwork:
			return []Refusal{{"a connection" + quoted, allowNetwork}}
		}
		return []Refusal{{"a write" + quoted, "if that is safe to repeat, add --allow-write PATH"}}
	}
	return nil
}
