package standin

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"
)

// baseURLs has, by variable, what its SDK expects after the stand-in's address.
var baseURLs = map[string]string{
	"PROMPTSCOPE_URL": "",
	"OPENAI_BASE_URL": "/v1", "OPENAI_API_BASE": "/v1",
	"AZURE_OPENAI_ENDPOINT": "", "AZURE_API_BASE": "",
	"ANTHROPIC_BASE_URL": "", "ANTHROPIC_API_URL": "", "ANTHROPIC_API_BASE": "",
	"GOOGLE_GEMINI_BASE_URL": "", "GOOGLE_VERTEX_BASE_URL": "", "GEMINI_API_BASE": "",
	"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": "",
	"OLLAMA_HOST":                      "",
}

// keys always get a dummy, since their SDKs don't start without one.
var keys = []string{
	"OPENAI_API_KEY", "AZURE_OPENAI_API_KEY", "AZURE_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY",
	"GOOGLE_GENERATIVE_AI_API_KEY", "OPENROUTER_API_KEY", "AI_GATEWAY_API_KEY",
}

// otherKeys get a dummy only in place of a value, since to set one may make a program pick another way to the model.
var otherKeys = []string{
	"ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK", "AZURE_OPENAI_AD_TOKEN", "CEREBRAS_API_KEY", "CO_API_KEY",
	"COHERE_API_KEY", "DEEPSEEK_API_KEY", "FIREWORKS_API_KEY", "GROQ_API_KEY", "MISTRAL_API_KEY", "OLLAMA_API_KEY",
	"OPENAI_ADMIN_KEY", "PERPLEXITY_API_KEY", "TOGETHER_API_KEY", "XAI_API_KEY",
}

// awsKeys serve other services too, so they get dummies only if AWS's SDKs would have none.
var awsKeys = []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}

var allKeys = slices.Concat(keys, otherKeys, awsKeys)

// switches stop the calls that SDKs make beside those to the model.
var switches = map[string]string{
	"OPENAI_AGENTS_DISABLE_TRACING": "1",
	"LANGSMITH_TRACING":             "false",
	"LANGCHAIN_TRACING_V2":          "false",
	"LITELLM_LOCAL_MODEL_COST_MAP":  "True",
	"AWS_EC2_METADATA_DISABLED":     "true",
}

// Env has the NAME=value entries that, appended to our own environment, point a run's SDKs at the stand-in.
func (s *Server) Env() []string {
	values := maps.Clone(switches)
	for name, suffix := range baseURLs {
		values[name] = s.url() + suffix
	}
	dummies := slices.Concat(keys, slices.DeleteFunc(slices.Clone(otherKeys), isUnset))
	if isUnset("AWS_ACCESS_KEY_ID") && isUnset("AWS_PROFILE") {
		dummies = append(dummies, awsKeys...)
	}
	for _, name := range dummies {
		values[name] = s.dummy(name)
	}
	values["AWS_REGION"] = cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION"), "us-east-1")
	values["NO_PROXY"] = withLoopback(cmp.Or(os.Getenv("NO_PROXY"), os.Getenv("no_proxy")))
	values["no_proxy"] = withLoopback(cmp.Or(os.Getenv("no_proxy"), os.Getenv("NO_PROXY")))

	var entries []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, name+"="+values[name])
	}
	return entries
}

func isUnset(name string) bool { return os.Getenv(name) == "" }

func withLoopback(hosts string) string {
	if hosts == "*" {
		return hosts
	}
	return strings.TrimPrefix(hosts+",127.0.0.1", ",")
}

// Variables has the names that Env may set, sorted.
func Variables() []string {
	names := slices.Concat(allKeys, []string{"AWS_REGION", "NO_PROXY", "no_proxy"})
	names = slices.AppendSeq(names, maps.Keys(baseURLs))
	names = slices.AppendSeq(names, maps.Keys(switches))
	slices.Sort(names)
	return names
}
