package standin

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/text"
)

func started(t *testing.T) *Server {
	t.Helper()
	s, err := Start()
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func post(t *testing.T, url, body string, header ...string) (status int, answer string) {
	t.Helper()
	asked, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	require.NoError(t, err)
	for i := 0; i < len(header); i += 2 {
		asked.Header.Set(header[i], header[i+1])
	}
	got, err := http.DefaultClient.Do(asked)
	require.NoError(t, err)
	defer got.Body.Close()
	read, err := io.ReadAll(got.Body)
	require.NoError(t, err)
	return got.StatusCode, string(read)
}

func TestEachProtocolIsKeptAndAnswered(t *testing.T) {
	for path, forJSON := range map[string]string{
		"/v1/chat/completions":             `{"response_format":{"type":"json_object"}}`,
		"/v1/responses":                    `{"text":{"format":{"type":"json_schema"}}}`,
		"/v1/messages":                     `{"output_config":{"format":{"type":"json_schema"}}}`,
		"/v1beta/models/m:generateContent": `{"generationConfig":{"responseMimeType":"application/json"}}`,
		"/model/m/converse":                `{"outputConfig":{"textFormat":{"type":"json_schema"}}}`,
		"/api/chat":                        `{"format":"json"}`,
	} {
		s := started(t)
		for body, words := range map[string]string{`{}`: `"ok"`, `{"stream":true}`: `"ok"`, forJSON: `"{}"`} {
			_, answer := post(t, s.url()+path, body)
			assert.Contains(t, answer, words, path)
		}
		sent, err := s.Take()
		require.NoError(t, err)
		assert.Len(t, sent, 3, path)
	}
}

func TestWhatHoldsNoPromptIsAnsweredAndNotKept(t *testing.T) {
	s := started(t)
	for _, path := range []string{"/v1/models", "/v1/embeddings", "/v1/messages/count_tokens", "/models/m:embedContent"} {
		status, _ := post(t, s.url()+path, `{"input":"Hello"}`)
		assert.Equal(t, http.StatusOK, status, path)
	}
	assert.Zero(t, s.Count())
	assert.Empty(t, s.Strays())
}

func TestARequestNeedsThePathOrADummyKey(t *testing.T) {
	s := started(t)
	bare := fmt.Sprintf("http://127.0.0.1:%d", s.Port())
	for _, url := range []string{bare + "/v1/messages", bare + "/api/chat", s.url() + "/v1/images"} {
		status, _ := post(t, url, `{}`, "Origin", "http://example.com")
		assert.Equal(t, http.StatusNotFound, status, url)
	}
	assert.Equal(t, []string{"POST /api/chat", "POST /v1/images", "POST /v1/messages"}, s.Strays())
	assert.Zero(t, s.Count())

	post(t, bare+"/v1/messages", `{}`, "X-Api-Key", s.dummy("ANTHROPIC_API_KEY"))
	assert.Equal(t, 1, s.Count())
}

func zipped(t *testing.T, body string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, body)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

func TestABodyThatCannotBeKeptIsAFault(t *testing.T) {
	huge := `{"system":"` + strings.Repeat("a", text.MaxSize) + `"}`
	for _, c := range []struct{ body, encoding, fault string }{
		{zipped(t, `{}`), "gzip", ""},
		{"Hello", "", "is no JSON object"},
		{"", "", "is no JSON object"},
		{"[]", "", "is no JSON object"},
		{"{}", "gzip", "can't be unpacked"},
		{huge, "", "MiB"},
		{zipped(t, huge), "gzip", "MiB"},
	} {
		s := started(t)
		status, _ := post(t, s.url()+"/v1/messages", c.body, "Content-Encoding", c.encoding)
		sent, err := s.Take()
		if c.fault == "" {
			require.NoError(t, err)
			assert.Equal(t, []Sent{{Body: []byte(`{}`)}}, sent)
			continue
		}
		require.ErrorContains(t, err, c.fault)
		assert.Equal(t, http.StatusBadRequest, status)
	}
}

func TestAFloodFillsIt(t *testing.T) {
	s := started(t)
	send := func() {
		asked := httptest.NewRequestWithContext(t.Context(), http.MethodPost, s.url()+"/api/chat", strings.NewReader(`{}`))
		s.serve(httptest.NewRecorder(), asked)
	}
	for range maxRequests {
		send()
	}
	full := s.Full()
	select {
	case <-full:
		t.Fatal("it is full at its limit")
	default:
	}
	send()
	<-full
	sent, err := s.Take()
	require.ErrorContains(t, err, "more than 10,000")
	assert.Len(t, sent, 1, "a repeat is kept once")
}

func TestTheEnvironmentHasNoRealKey(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "real-1")
	t.Setenv("GROQ_API_KEY", "real-2")
	t.Setenv("XAI_API_KEY", "")
	t.Setenv("AWS_ACCESS_KEY_ID", "for-other-services")
	s := started(t)
	env := map[string]string{}
	for _, entry := range s.Env() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
		assert.Contains(t, environ.OfStandIn(), name)
	}
	assert.Equal(t, s.dummy("GROQ_API_KEY"), env["GROQ_API_KEY"])
	assert.NotContains(t, env, "XAI_API_KEY")
	assert.NotContains(t, env, "AWS_ACCESS_KEY_ID")
	assert.NotContains(t, env["OPENAI_API_KEY"], "real")
	assert.Equal(t, "real-1 http://127.0.0.1/stand-in/v1", s.Restore(env["OPENAI_API_KEY"]+" "+env["OPENAI_BASE_URL"]))
}
