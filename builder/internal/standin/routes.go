package standin

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A route is known by the end of its path, so that one base URL serves every SDK.
type route struct {
	// pattern has a group if the path names the model.
	pattern  func() *regexp.Regexp
	isPrompt bool
	answer   func(call) reply
}

func prompt(end string, answer func(call) reply) route {
	return route{text.LazyRegexp(end + `/?$`), true, answer}
}

func aside(end string, answer func(call) reply) route {
	return route{text.LazyRegexp(end + `/?$`), false, answer}
}

var routes = []route{
	prompt(`/chat/completions`, chatCompletion),
	prompt(`/responses`, response),
	prompt(`(?:^|/v1|/anthropic)/messages`, message),
	prompt(`/([^/]+):(?:generateContent|streamGenerateContent)`, generatedContent),
	prompt(`/model/(.+)/converse(?:-stream)?`, conversation),
	prompt(`/api/chat`, ollamaChat),

	aside(`(?:/count[-_]tokens|/input_tokens|:countTokens)`, tokenCount),
	aside(`/embeddings`, embeddings),
	aside(`:(?:embedContent|batchEmbedContents)`, geminiEmbeddings),
	aside(`/api/embed`, ollamaEmbeddings),
	aside(`(?:/models|/api/tags)`, modelList),
	aside(`/models/([^/:]+)`, oneModel),
}

func findRoute(path string) (found *route, model string) {
	for i, r := range routes {
		if groups := r.pattern().FindStringSubmatch(path); groups != nil {
			return &routes[i], strings.Join(groups[1:], "")
		}
	}
	return nil, ""
}

func isOllama(path string) bool { return strings.HasPrefix(path, "/api/") }

// A call is what the answer to a request depends on.
type call struct {
	path, model string
	wantsEvents bool
	fields      struct {
		Model  string
		Stream *bool

		// Each protocol asks for JSON in its own way.
		ResponseFormat   typed `json:"response_format"`
		Text             struct{ Format typed }
		OutputFormat     typed                      `json:"output_format"`
		AnthropicOutput  struct{ Format typed }     `json:"output_config"`
		BedrockOutput    struct{ TextFormat typed } `json:"outputConfig"`
		GenerationConfig struct{ ResponseMimeType string }
		Format           any

		// These are for embeddings.
		Input          any
		Requests       []struct{}
		Dimensions     int
		EncodingFormat string `json:"encoding_format"`
	}
}

type typed struct{ Type string }

func (c call) modelName() string { return cmp.Or(c.model, c.fields.Model, "stand-in") }

func (c call) streams() bool { return c.fields.Stream != nil && *c.fields.Stream }

const plainWords = "ok"

// words is what the model says.
func (c call) words() string {
	f := c.fields
	formats := f.ResponseFormat.Type + f.Text.Format.Type + f.OutputFormat.Type + f.AnthropicOutput.Format.Type +
		f.BedrockOutput.TextFormat.Type + f.GenerationConfig.ResponseMimeType
	if strings.Contains(formats, "json") || f.Format != nil && f.Format != "" {
		return "{}"
	}
	return plainWords
}
