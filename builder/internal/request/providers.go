package request

import (
	"regexp"

	"github.com/remoteclaw/promptscope/builder/text"
)

const openAI, anthropic, gemini, bedrock = "openai", "anthropic", "gemini", "bedrock"

// qwen is told only by a model's name, and another stands for all whose limits are not known.
const qwen, another = "qwen", "another"

// Providers names those whose limits are known.
func Providers() []string { return []string{openAI, anthropic, gemini, bedrock} }

// faults is a set of reasons to refuse a request.
type faults uint32

const (
	badName faults = 1 << iota
	longName
	sameName
	manyTools
	allDeferred
	deferredMark

	rootUnion
	rootType
	propertyName
	danglingRef
	noItems
	lookaround
	foreignKeyword
	unknownRequired
	numberInEnum

	strictOpen
	strictOptional
	strictNoItems
	strictBounds
	strictKeyword
	strictRecursion
	strictSize
	manyStrict
	manyOptional

	blankBlock
	halfEmoji
	manyMarks
	markOrder
	noRoomForMark
	jsonUnsaid
	lateSystem
)

// limits are what one provider refuses.
type limits struct {
	title string
	// certain are the faults that it is known to refuse, and likely those that could not be confirmed.
	certain, likely faults
	// onChat are those that hold on Chat Completions, and not on Responses.
	onChat faults
	// name matches the names that it takes, which nameRule puts in words.
	name                            func() *regexp.Regexp
	nameRule                        string
	mostChars, mostTools, mostMarks int
	notAtRoot                       []string
	strict                          strictLimits
	// formatsAsTools means that a schema for the answer has the limits of a tool's.
	formatsAsTools bool
}

// strictLimits hold for a tool with strict: true.
type strictLimits struct {
	mostTools, mostProperties, mostLevels, mostOptions, mostOptional int
}

const plainChars = "letters, digits, _ and -"

// Each limit is marked by its source: S, the provider's own API spec or SDK; D, its docs, as
// quoted in public; E, error messages in public bug reports. No request was sent to check one.
var limitsOf = map[string]limits{
	openAI: {
		title: "OpenAI",
		certain: badName | longName | manyTools | strictOpen | strictOptional | // S
			rootUnion | rootType | strictNoItems | danglingRef | jsonUnsaid, // E
		likely: strictSize | // D
			noItems | lookaround, // E
		onChat: longName | manyTools,
		name:   text.LazyRegexp(`^[\w-]{1,128}$`), nameRule: "at most 64 " + plainChars,
		mostChars: 64, mostTools: 128,
		notAtRoot:      []string{"oneOf", "anyOf", "allOf", "enum", "not"},
		strict:         strictLimits{mostProperties: 5000, mostLevels: 10, mostOptions: 1000},
		formatsAsTools: true, // D
	},
	anthropic: {
		title: "Anthropic",
		certain: manyMarks | strictOpen | strictRecursion | strictBounds | // S
			badName | markOrder | manyStrict | // D
			sameName | propertyName | rootUnion | blankBlock | danglingRef, // E
		likely: strictKeyword | manyOptional | noRoomForMark | deferredMark | allDeferred | // D
			rootType | halfEmoji, // E
		name: text.LazyRegexp(`^[\w-]{1,128}$`), nameRule: "at most 128 " + plainChars,
		mostMarks: 4,
		notAtRoot: []string{"oneOf", "anyOf", "allOf"},
		strict:    strictLimits{mostTools: 20, mostOptional: 24},
	},
	gemini: {
		title: "Gemini",
		certain: badName | // S
			noItems | strictNoItems | danglingRef, // E
		likely: manyTools | // S
			sameName | foreignKeyword | unknownRequired | numberInEnum, // E
		name:      text.LazyRegexp(`^[A-Za-z_][\w.:-]{0,127}$`),
		nameRule:  "at most 128 letters, digits and _ . : -, the first a letter or _",
		mostTools: 512,
	},
	bedrock: {
		title: "Bedrock",
		certain: badName | // S
			danglingRef, // E
		likely: blankBlock | // S
			sameName, // E
		name: text.LazyRegexp(`^[\w-]{1,64}$`), nameRule: "at most 64 " + plainChars,
	},
	qwen: {title: "Qwen's chat template", likely: lateSystem}, // E
}

// modelNames tell whose a model is. The first that matches counts. A gateway's name for
// a model, such as openai/gpt-4o, and the name of a deployment, tell nothing.
var modelNames = []struct {
	owner   string
	pattern func() *regexp.Regexp
}{
	{bedrock, text.LazyRegexp(`^arn:aws[\w-]*:bedrock:|^(?:[a-z-]+\.)?` +
		`(?:ai21|amazon|anthropic|cohere|deepseek|google|meta|mistral|openai|qwen|writer)\.[a-z]`)},
	{qwen, text.LazyRegexp(`(?i)qwen-?3\.[5-9]`)}, // earlier templates take a system message anywhere
	{another, text.LazyRegexp(`(?i)llama|qwen|[a-z]stral|mixtral|deepseek|gemma|grok|kimi|minimax|gpt-oss|` +
		`\b(?:phi|glm)-?\d|^command-|:(?:latest|[\d.]+b)\b`)},
	{openAI, text.LazyRegexp(`^(?:ft:)?(?:gpt-\d|chatgpt-|codex-|o\d(?:-|$))`)},
	{anthropic, text.LazyRegexp(`^claude-`)},
	{gemini, text.LazyRegexp(`^(?:models/)?gemini-`)},
}

// ownerOf returns "" for a name that does not tell.
func ownerOf(model string) string {
	for _, names := range modelNames {
		if model != "" && names.pattern().MatchString(model) {
			return names.owner
		}
	}
	return ""
}
