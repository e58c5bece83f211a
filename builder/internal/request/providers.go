package request

import (
	"regexp"

	"github.com/remoteclaw/promptscope/builder/text"
)

const openAI, anthropic, gemini, bedrock = "openai", "anthropic", "gemini", "bedrock"

// Providers names those whose limits are known.
func Providers() []string { return []string{openAI, anthropic, gemini, bedrock} }

// limits are what one provider refuses. A zero means that no such limit is known.
type limits struct {
	title string
	// name matches the names that it takes, which nameRule puts in words.
	name     func() *regexp.Regexp
	nameRule string
	// propertyName is the same for the properties at the root of a schema.
	propertyName                            func() *regexp.Regexp
	mostTools, mostMarks                    int
	notAtRoot                               []string
	uniqueNames, needsItems, needsText      bool
	noAdditionalProperties, needsWholePairs bool
	strict                                  strictLimits
	// formatsAsTools means that a schema for the answer has the limits of a tool's.
	formatsAsTools bool
}

// strictLimits hold for a tool with strict: true.
type strictLimits struct {
	closed, allRequired, noRecursion                   bool
	unsupported                                        []string
	mostTools, mostProperties, mostLevels, mostOptions int
}

const plainChars = "letters, digits, _ and -"

// Each limit is marked by its source: S, the provider's own API spec or SDK; D, its docs, as
// quoted in public; E, error messages in public bug reports. No request was sent to check one.
var limitsOf = map[string]limits{
	openAI: {
		title: "OpenAI", name: text.LazyRegexp(`^[\w-]{1,64}$`), nameRule: "at most 64 " + plainChars, // S
		formatsAsTools: true,                                               // D
		mostTools:      128,                                                // S
		notAtRoot:      []string{"oneOf", "anyOf", "allOf", "enum", "not"}, // E
		needsItems:     true,                                               // E
		strict: strictLimits{
			closed: true, allRequired: true, // S
			mostProperties: 5000, mostLevels: 10, mostOptions: 1000, // D
		},
	},
	anthropic: {
		title: "Anthropic", name: text.LazyRegexp(`^[\w-]{1,128}$`), nameRule: "at most 128 " + plainChars, // D, E
		propertyName: text.LazyRegexp(`^[\w.-]{1,64}$`),            // E
		notAtRoot:    []string{"oneOf", "anyOf", "allOf"},          // E
		uniqueNames:  true, needsText: true, needsWholePairs: true, // E
		mostMarks: 4, // S; their order, D
		strict: strictLimits{
			closed: true, noRecursion: true, unsupported: []string{"oneOf", "not", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}, // S
			mostTools: 20, // D
		},
	},
	gemini: {
		title: "Gemini", name: text.LazyRegexp(`^[A-Za-z_][\w.:-]{0,127}$`), nameRule: "at most 128 letters, digits and _ . : -, the first a letter or _", // S
		mostTools:   512,                                                  // S
		uniqueNames: true, needsItems: true, noAdditionalProperties: true, // E
	},
	bedrock: {
		title: "Bedrock", name: text.LazyRegexp(`^[\w-]{1,64}$`), nameRule: "at most 64 " + plainChars, // S
		uniqueNames: true, // E
		needsText:   true, // S
	},
}
