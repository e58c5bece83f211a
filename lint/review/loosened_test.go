package review_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
)

const strictPack = `version: 1
params:
  shop: {sample: Acme, maxChars: 40}
  tags: {type: list, sample: [a], maxItems: 5, maxChars: 9}
  guest: {sample: Ann, untrusted: true, maxChars: 30}
  tone: {sample: dry, oneOf: [dry, warm]}
  loud: {type: bool}
  user: {type: object}
toggles:
  channel: {web: {}, sms: {shop: A}, mail: {shop: B}}
  volume: {low: {}, high: {loud: true}}
  user.vip: {"off": {}, "on": {user: {vip: true}}}
sections:
  - {id: rules, file: a.md, required: true, mustContain: [price], locked: 0123456789ab}
  - {id: extra, file: b.md}
budgets:
  - {id: whole, under: {chars: 900, tokens: 300}, of: request, encoding: cl100k_base}
  - {id: short, under: {bytes: 500}, when: {channel: [sms, mail]}}
forbidden: [TODO later, {regex: "FIX+ME"}]
rules: {unstable: error}
waivers: [{rule: duplicate, match: Never invent, file: a.md, reason: On purpose}]
runs: 50
throws: [no such shop]
providers: [openai, anthropic]
`

func TestLoosenings(t *testing.T) {
	// Each case has pairs of old and new text. One that wants nothing is a rename or a tightening.
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"no change":              {nil, ""},
		"budget raised":          {[]string{"900", "1200"}, "budget whole: Budget whole was raised from 900 to 1,200 chars."},
		"budget lowered":         {[]string{"900", "800"}, ""},
		"budget renamed":         {[]string{"id: whole", "id: all"}, ""},
		"renamed and raised":     {[]string{"id: short", "id: brief", "500", "501"}, "budget short: Budget short was raised from 500 to 501 bytes."},
		"budget removed":         {[]string{"  - {id: whole", "#"}, "budget whole: Budget whole was removed; it was under 900 chars and 300 tokens."},
		"unit dropped":           {[]string{"chars: 900, ", ""}, "budget whole: Budget whole lost its limit of 900 chars."},
		"unit added":             {[]string{"bytes: 500", "bytes: 500, chars: 9"}, ""},
		"when narrowed":          {[]string{"[sms, mail]", "sms"}, "budget short: Budget short was narrowed from channel=sms|mail to channel=sms."},
		"when widened":           {[]string{", when: {channel: [sms, mail]}", ""}, ""},
		"to one section":         {[]string{"id: short,", "id: short, section: extra,"}, "budget short: Budget short covered the prompt, and now covers section extra."},
		"of narrowed":            {[]string{"of: request, ", ""}, "budget whole: Budget whole covered the request, and now covers the prompt."},
		"of widened":             {[]string{"id: short,", "id: short, of: request,"}, ""},
		"cheaper encoding":       {[]string{"cl100k_base", "o200k_base"}, "budget whole: Budget whole is counted in o200k_base and no longer in cl100k_base"},
		"dearer encoding":        {[]string{"cl100k_base", "claude"}, ""},
		"ban removed":            {[]string{"TODO later, ", ""}, `ban TODO later: The ban on "TODO later" was removed.`},
		"ban widened":            {[]string{"TODO later", "TODO"}, ""},
		"regex changed":          {[]string{"FIX+ME", "FIXXME"}, "ban FIX+ME: The ban on the regex /FIX+ME/ was removed."},
		"ban narrowed":           {[]string{"TODO later", "{text: TODO later, when: {channel: web}}"}, `ban TODO later: The ban on "TODO later" was narrowed from every variant to channel=web.`},
		"not required":           {[]string{"required: true, ", ""}, "section rules: Section rules is no longer required."},
		"required less often":    {[]string{"id: rules,", "id: rules, when: {channel: web},"}, "section rules: Section rules was required in every variant, and now only in channel=web."},
		"required with a value":  {[]string{"id: rules,", "id: rules, when: shop,"}, "section rules: Section rules is now required only with a value for shop."},
		"section renamed":        {[]string{"id: rules", "id: policy"}, ""},
		"free section removed":   {[]string{"  - {id: extra", "#"}, ""},
		"mustContain shortened":  {[]string{"[price]", "[p]"}, `section rules: Section rules no longer has to contain "price".`},
		"mustContain lengthened": {[]string{"[price]", "[a price]"}, ""},
		"lock removed":           {[]string{", locked: 0123456789ab", ""}, "lock rules: The lock on section rules was removed."},
		"lock changed":           {[]string{"0123456789ab", "ba9876543210"}, "lock rules: The lock on section rules was changed from 0123456789ab to ba9876543210."},
		"lock added":             {[]string{"id: extra,", "id: extra, locked: true,"}, ""},
		"rule turned down":       {[]string{"unstable: error", "unstable: warning"}, "rule unstable: Rule unstable was turned down from error to warning."},
		"default turned off":     {[]string{"rules: {", `rules: {secret: "off", `}, "rule secret: Rule secret was turned down from error to off."},
		"rule turned up":         {[]string{"rules: {", "rules: {duplicate: error, "}, ""},
		"waiver added":           {[]string{"waivers: [", "waivers: [{rule: secret, file: b.md, line: 1, reason: Fake}, "}, `waiver secret: A new waiver of rule secret excuses line 1 in b.md, with the reason "Fake".`},
		"waiver widened":         {[]string{"match: Never invent", "match: Never"}, `waiver duplicate: A waiver of rule duplicate was widened from "Never invent" in a.md to "Never" in a.md.`},
		"waiver narrowed":        {[]string{"match: Never invent", "line: 1, match: Never invent a"}, ""},
		"waiver reworded":        {[]string{"On purpose", "Meant"}, ""},
		"toggle removed":         {[]string{"  volume:", "#"}, "toggle volume: Toggle volume was removed, with its options low, high."},
		"toggle renamed":         {[]string{"channel", "medium", "volume", "noise", "loud", "noisy"}, ""},
		"field renamed":          {[]string{"vip", "regular"}, ""},
		"option removed":         {[]string{"web: {}, ", ""}, "option channel=web: Option channel=web was removed, and is no longer checked."},
		"option renamed":         {[]string{"sms", "text"}, ""},
		"runs lowered":           {[]string{"runs: 50", "runs: 5"}, "runs runs: The setting runs was lowered from 50 to 5."},
		"runs removed":           {[]string{"runs: 50", ""}, "runs runs: The setting runs was removed; it was 50."},
		"runs raised":            {[]string{"runs: 50", "runs: 60"}, ""},
		"throws added":           {[]string{"no such shop", "no such shop, oops"}, `throws oops: A variant in which the builder throws "oops" is now passed over.`},
		"throws removed":         {[]string{"throws:", "#"}, ""},
		"maxChars lowered":       {[]string{"maxChars: 40", "maxChars: 10"}, "param shop: The maxChars of param shop was lowered from 40 to 10"},
		"maxChars removed":       {[]string{", maxChars: 40", ""}, "param shop: Param shop lost its maxChars of 40."},
		"maxItems lowered":       {[]string{"maxItems: 5", "maxItems: 2"}, "param tags: The maxItems of param tags was lowered from 5 to 2"},
		"maxChars raised":        {[]string{"maxChars: 40", "maxChars: 41"}, ""},
		"stranger cut shorter":   {[]string{"maxChars: 30", "maxChars: 10"}, ""},
		"untrusted dropped":      {[]string{"untrusted: true, ", ""}, "param guest: Param guest is no longer untrusted."},
		"oneOf shortened":        {[]string{"[dry, warm]", "[dry]"}, "param tone: Param tone is no longer checked with warm."},
		"provider dropped":       {[]string{"openai, ", ""}, "provider openai: Requests are no longer held to what the provider openai accepts."},
		"provider added":         {[]string{"openai, ", "openai, gemini, "}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			counter, err := tokens.New("o200k_base")
			require.NoError(t, err)
			edited := strings.NewReplacer(c.edits...).Replace(strictPack)
			require.Equal(t, c.edits == nil, edited == strictPack)
			before, after := []builder.Source{shopWith(t, strictPack)}, []builder.Source{shopWith(t, edited)}
			diff, err := review.CompareAll(t.Context(), before, after, "base", lint.Options{Counter: counter})
			require.NoError(t, err)
			if c.want == "" {
				assert.Equal(t, []review.Loosening{}, diff.Loosened)
				return
			}
			require.Len(t, diff.Loosened, 1)
			got := diff.Loosened[0]
			assert.Contains(t, got.Kind+" "+got.ID+": "+got.Message, c.want)
		})
	}
}

func shopWith(t *testing.T, manifest string) builder.Source {
	t.Helper()
	pack, err := builder.LoadFS(fstest.MapFS{
		"prompt.yaml": {Data: []byte(manifest)},
		"a.md":        {Data: []byte("Never invent a price.")},
		"b.md":        {Data: []byte("Отвечайте покупателю коротко и вежливо.")},
	}, "shop")
	require.NoError(t, err)
	return builder.Source{Pack: pack}
}
