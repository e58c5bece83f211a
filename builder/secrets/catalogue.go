package secrets

//go:generate go run -tags tools ./internal/gen

import (
	_ "embed" // the catalogue
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/text"
)

// catalogueTable has a line for each provider's kind of key, with tabs between:
// its id, keywords, least entropy, secret group, pattern and exceptions.
//
//go:embed catalogue.tsv
var catalogueTable string

type entry struct {
	id                  string
	keywords            []string
	entropy             float64
	group               int
	pattern, exceptions func() *regexp.Regexp
}

// catalogue is read when a text first has something like a key in it, and each
// pattern is compiled when its keyword first stands near one.
var catalogue = sync.OnceValue(func() (entries []entry) {
	for line := range strings.Lines(catalogueTable) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if line[0] == '#' {
			continue
		}
		e := entry{id: fields[0], keywords: strings.Split(fields[1], ","), pattern: text.LazyRegexp(fields[4])}
		e.entropy, _ = strconv.ParseFloat(fields[2], 64)
		e.group, _ = strconv.Atoi(fields[3])
		if fields[5] != "-" {
			e.exceptions = text.LazyRegexp(fields[5])
		}
		entries = append(entries, e)
	}
	return entries
})

func findInCatalogue(s string) (found []Secret) {
	for _, window := range nearRandomText(s) {
		nearby := s[window[0]:window[1]]
		lower := strings.ToLower(nearby)
		starts := startsIn(lower)
		has := func(keyword string) bool {
			return (len(keyword) < startSize || starts[startOf(keyword)]) && strings.Contains(lower, keyword)
		}
		for _, e := range catalogue() {
			if !slices.ContainsFunc(e.keywords, has) {
				continue
			}
			for _, m := range e.pattern().FindAllStringSubmatchIndex(nearby, -1) {
				if start, end := e.secretIn(m); end > start && e.accepts(nearby[start:end]) {
					if !isHarmless(s[max(0, window[0]+start-40):window[0]+start], "") {
						start, end = window[0]+start, window[0]+end
						found = append(found, Secret{Kind: "a secret (" + e.id + ")", Label: start, Start: start, End: end, Tentative: true})
					}
				}
			}
		}
	}
	return found
}

const startSize = 3

// startOf hashes the first bytes of a text.
func startOf(s string) uint16 { return (uint16(s[0])*961 + uint16(s[1])*31 + uint16(s[2])) % 8192 }

// startsIn rules out most keywords in one pass over a text, which is faster than to seek each.
func startsIn(s string) (starts *[8192]bool) {
	starts = new([8192]bool)
	for ; len(s) >= startSize; s = s[1:] {
		starts[startOf(s)] = true
	}
	return starts
}

// secretIn returns the entry's group, or else the first that has text, or else the whole match.
func (e entry) secretIn(m []int) (start, end int) {
	for group := max(1, e.group); 2*group < len(m); group++ {
		if m[2*group+1]-m[2*group] >= shortest { // less is an optional part of the key, not the key
			return m[2*group], m[2*group+1]
		}
	}
	return m[0], m[1]
}

func (e entry) accepts(secret string) bool {
	return entropy(secret) > e.entropy && !isStandIn(secret) && (e.exceptions == nil || !e.exceptions().MatchString(secret))
}

// entropy is Shannon's, in bits a byte.
func entropy(s string) (bits float64) {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, n := range counts {
		if share := float64(n) / float64(len(s)); n > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

// nearRandomText returns the surroundings of each run of letters and digits that is
// no word. Trying two hundred patterns only there keeps prose cheap.
func nearRandomText(s string) (windows [][2]int) {
	const before, after = 160, 400
	start, digits, capitals := 0, 0, 0
	for i := 0; i <= len(s); i++ {
		c := byte(' ')
		if i < len(s) {
			c = s[i]
		}
		switch {
		case 'a' <= c && c <= 'z':
		case '0' <= c && c <= '9':
			digits++
		case 'A' <= c && c <= 'Z':
			capitals++
		default:
			size := i - start
			// A name such as getSystemPromptText has too few capitals to be random.
			isRandom := digits > 0 || capitals > max(2, size/4) || capitals == 0 && size >= 16
			if size >= 8 && isRandom && entropy(s[start:i]) > 2 {
				if n := len(windows) - 1; n >= 0 && start-before <= windows[n][1] {
					windows[n][1] = min(len(s), i+after)
				} else {
					windows = append(windows, [2]int{max(0, start-before), min(len(s), i+after)})
				}
			}
			start, digits, capitals = i+1, 0, 0
		}
	}
	return windows
}
