package environ

import (
	"maps"
	"slices"
)

// BaseURLs has, by variable, what its SDK expects after the stand-in's address.
var BaseURLs = map[string]string{
	"PROMPTSCOPE_URL": "",
	"OPENAI_BASE_URL": "/v1", "OPENAI_API_BASE": "/v1",
	"AZURE_OPENAI_ENDPOINT": "", "AZURE_API_BASE": "",
	"ANTHROPIC_BASE_URL": "", "ANTHROPIC_API_URL": "", "ANTHROPIC_API_BASE": "",
	"GOOGLE_GEMINI_BASE_URL": "", "GOOGLE_VERTEX_BASE_URL": "", "GEMINI_API_BASE": "",
	"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": "",
	"OLLAMA_HOST":                      "",
}

// Keys always get a dummy, since their SDKs don't start without one.
var Keys = []string{
	"OPENAI_API_KEY", "AZURE_OPENAI_API_KEY", "AZURE_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY",
	"GOOGLE_GENERATIVE_AI_API_KEY", "OPENROUTER_API_KEY", "AI_GATEWAY_API_KEY",
}

// OtherKeys get a dummy only in place of a value, since to set one may make a program pick another way to the model.
var OtherKeys = []string{
	"ANTHROPIC_AUTH_TOKEN", "AWS_BEARER_TOKEN_BEDROCK", "AZURE_OPENAI_AD_TOKEN", "CEREBRAS_API_KEY", "CO_API_KEY",
	"COHERE_API_KEY", "DEEPSEEK_API_KEY", "FIREWORKS_API_KEY", "GROQ_API_KEY", "MISTRAL_API_KEY", "OLLAMA_API_KEY",
	"OPENAI_ADMIN_KEY", "PERPLEXITY_API_KEY", "TOGETHER_API_KEY", "XAI_API_KEY",
}

// AWSKeys serve other services too, so they get dummies only if AWS's SDKs would have none.
var AWSKeys = []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}

// AllKeys are those that may get a dummy.
var AllKeys = slices.Concat(Keys, OtherKeys, AWSKeys)

// Switches stop the calls that SDKs make beside those to the model.
var Switches = map[string]string{
	"OPENAI_AGENTS_DISABLE_TRACING": "1",
	"LANGSMITH_TRACING":             "false",
	"LANGCHAIN_TRACING_V2":          "false",
	"LITELLM_LOCAL_MODEL_COST_MAP":  "True",
	"AWS_EC2_METADATA_DISABLED":     "true",
}

// OfStandIn has the names that the stand-in may set, sorted.
func OfStandIn() []string {
	names := slices.Concat(AllKeys, []string{"AWS_REGION", "NO_PROXY", "no_proxy"})
	names = slices.AppendSeq(names, maps.Keys(BaseURLs))
	names = slices.AppendSeq(names, maps.Keys(Switches))
	slices.Sort(names)
	return names
}
