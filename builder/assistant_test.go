package builder_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/text"
)

func assistant(t *testing.T) *builder.Pack {
	t.Helper()
	pack, err := builder.Builtin("assistant")
	require.NoError(t, err)
	return pack
}

func promptOf(t *testing.T, pack *builder.Pack, v builder.Variant) *builder.Prompt {
	t.Helper()
	prompt, err := builder.Source{Pack: pack}.Prompt(t.Context(), v)
	require.NoError(t, err)
	return prompt
}

func TestModes(t *testing.T) {
	for want, v := range map[string]builder.Variant{
		"identity tooling safety cli skills memory model-aliases workspace docs sandbox senders reply-tags messaging hints reactions " +
			"capabilities voice thinking project-context silent-replies heartbeats extra runtime inbound time": {"tools": "extended", "senders": "one", "reactions": "minimal"},
		"identity tooling safety workspace extra runtime":        {"mode": "minimal", "tools": "extended", "senders": "one"},
		"identity tooling safety skills workspace extra runtime": {"mode": "minimal", "subagent-skills": "on"},
		"identity": {"mode": "none", "subagent-skills": "on"},
	} {
		var ids []string
		for _, section := range promptOf(t, assistant(t), v).Sections {
			if section.Included() {
				ids = append(ids, section.ID)
			}
		}
		assert.Equal(t, want, strings.Join(ids, " "))
	}
}

func TestMemoryFollowsTheToolsAndTheCitations(t *testing.T) {
	pack, texts := assistant(t), map[string]bool{}
	assert.Equal(t, "no memory tools", promptOf(t, pack, builder.Variant{"tools": "search"}).Sections[5].Reason)
	for _, citations := range []string{"auto", "on", "off"} {
		prompt := promptOf(t, pack, builder.Variant{"tools": "extended", "citations": citations})
		texts[prompt.Sections[5].Text] = true
		assert.Equal(t, 18, strings.Count(prompt.Sections[1].Text, ": "), "every tool has a summary")
	}
	assert.Len(t, texts, 3)
}

func TestHashedOwners(t *testing.T) {
	pack, err := assistant(t).WithValue("authorizedSenders", " +15550100 ")
	require.NoError(t, err)
	hashed := builder.Variant{"owners": "hashed"}
	assert.Contains(t, promptOf(t, pack, hashed).Text, fmt.Sprintf(": %.6x\n", sha256.Sum256([]byte("+15550100"))))

	pack, err = pack.WithValue("ownerSecret", "pepper")
	require.NoError(t, err)
	mac := hmac.New(sha256.New, []byte("pepper"))
	mac.Write([]byte("+15550100"))
	prompt := promptOf(t, pack, hashed).Text
	assert.Contains(t, prompt, fmt.Sprintf(": %.6x\n", mac.Sum(nil)))
	assert.NotRegexp(t, `pepper|15550100`, prompt)
}

// strangersMessage has a marked text in every field but the host's own routing.
func strangersMessage(mark string) *inbound.Message {
	message := &inbound.Message{InboundHistory: []inbound.HistoryEntry{{Sender: mark, Body: mark}}}
	for field, value := range reflect.ValueOf(message).Elem().Fields() {
		if value.Kind() == reflect.String {
			value.SetString(mark + field.Name)
		}
	}
	message.ChatType, message.Provider, message.Surface, message.OriginatingChannel, message.OriginatingTo = "group", "line", "line", "line", "line:C1"
	return message
}

func TestNoStrangersStringReachesTheSystemPrompt(t *testing.T) {
	system := func(mark string) string {
		return promptOf(t, assistant(t).WithInputs(builder.Inputs{Message: strangersMessage(mark)}), nil).Text
	}
	assert.Contains(t, system("STRANGER"), `"chat_id": "line:C1"`)
	assert.NotContains(t, system("STRANGER"), "STRANGER")
	assert.Equal(t, system("one"), system("another"), "the provider's cache must survive a new message")
}

func TestParamsAloneGiveNoSamples(t *testing.T) {
	pack := assistant(t)
	params, err := pack.NewParams(map[string]any{
		"channelName": "irc", "workspaceDir": "/w", "silentToken": "__SILENT__", "tools": []string{"read", "fax"}, "toolSummaries": map[string]string{"fax": "send one"},
	})
	require.NoError(t, err)
	prompt, err := builder.Source{Pack: pack, Params: params}.Prompt(t.Context(), nil)
	require.NoError(t, err)
	assert.Contains(t, prompt.Text, "- read: read a file\n- fax: send one")
	assert.Contains(t, prompt.Text, "\n__SILENT__\n")
	assert.True(t, strings.HasSuffix(prompt.Text, "## Runtime\nchannel=irc"), prompt.Text)
	assert.NotRegexp(t, `AGENTS\.md|<available_skills>|NO_REPLY`, prompt.Text)
}

// A pack reads nothing outside its folder, so the two hold copies of what they share.
func TestTheBuiltinPacksStayInStep(t *testing.T) {
	own := assistant(t)
	other, err := builder.Builtin("remoteclaw")
	require.NoError(t, err)
	assert.Equal(t, other.Toggle("channel").Options, own.Toggle("channel").Options)
	for _, file := range other.Files {
		name := strings.TrimPrefix(file.Name, "<built-in>/remoteclaw/")
		if strings.HasPrefix(name, "hints/") || slices.Contains([]string{"reply-tags", "messaging", "reactions"}, strings.TrimSuffix(name[9:], ".md")) {
			for line := range strings.Lines(file.Text) {
				assert.True(t, slices.ContainsFunc(own.Files, func(f *text.File) bool { return strings.Contains(f.Text, line) }), "%s: %s", name, line)
			}
		}
	}
}
