package secrets

import (
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each key is made from a pattern of the catalogue, so none is written in this file.
func TestKeysOfTheCataloguesShapesAreFound(t *testing.T) {
	var missed []string
	for _, e := range catalogue() {
		found, tried := 0, 0
		for seed := 0; seed < 60 && tried < 5; seed++ {
			key := exampleOf(e.pattern().String(), rand.New(rand.NewPCG(uint64(seed), 1)))
			m := e.pattern().FindStringSubmatchIndex(key)
			if m == nil || !slices.ContainsFunc(e.keywords, func(k string) bool { return strings.Contains(strings.ToLower(key), k) }) {
				continue
			}
			if start, end := e.secretIn(m); e.accepts(key[start:end]) {
				tried++
				if masked := Mask("Use this.\n" + key + "\nThanks."); !strings.Contains(masked, key[start:end]) {
					found++
				}
			}
		}
		if found < tried || tried == 0 {
			missed = append(missed, e.id)
		}
	}
	t.Logf("%d of %d kinds were found every time; not: %v", len(catalogue())-len(missed), len(catalogue()), missed)
	assert.LessOrEqual(t, len(missed), len(catalogue())/20)
}

func exampleOf(pattern string, rng *rand.Rand) string {
	var out strings.Builder
	var write func(*syntax.Regexp)
	write = func(re *syntax.Regexp) {
		times := 1
		switch re.Op {
		case syntax.OpLiteral:
			out.WriteString(string(re.Rune))
		case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
			for {
				r, fits := rune(rng.IntN(127)), re.Rune == nil
				for i := 0; i < len(re.Rune); i += 2 {
					fits = fits || re.Rune[i] <= r && r <= re.Rune[i+1]
				}
				if fits && (r >= ' ' || r == '\n' && len(re.Rune) < 5) {
					out.WriteRune(r)
					break
				}
			}
		case syntax.OpAlternate:
			write(re.Sub[rng.IntN(len(re.Sub))])
			return
		case syntax.OpRepeat:
			times = re.Min
		case syntax.OpStar, syntax.OpQuest:
			times = rng.IntN(2)
		case syntax.OpPlus:
			times = 24
		default:
		}
		for range times {
			for _, sub := range re.Sub {
				write(sub)
			}
		}
	}
	parsed, _ := syntax.Parse(pattern, syntax.Perl)
	write(parsed)
	return out.String()
}

func TestOnlyTheCatalogueIsTentative(t *testing.T) {
	body := "Ab3dEf6hIj9kLm2nOp5qRs8tUv1wXy4zAb7c"
	for key, tentative := range map[string]bool{
		"sk_" + "live_" + body: false, "password: Denver2024!": false, "db://app:passw0rd9@host": false,
		"shpat_" + strings.Repeat("0a1b2c3d4e5f6789", 2): true,
	} {
		found := Find("Use " + key)
		require.Len(t, found, 1, key)
		assert.Equal(t, tentative, found[0].Tentative, key)
	}
}

func TestMaskCoversHiddenAndEscapedForms(t *testing.T) {
	assert.Equal(t, "key "+strings.Repeat("*", 34)+" end", Mask("key sk-Ab3dEf6hIj9kLm2nOp\u200b5qRs8tUv1w end"))
	assert.Equal(t, `{"k":"**********"} *********** ****`, Mask(`{"k":"a\\é\"b<c"} a%5C%C3%A9x abcd`, `a\é"b<c`, `a\éx`, "abcd")) //nolint:testifylint // only its start is JSON
}
