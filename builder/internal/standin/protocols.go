package standin

import "strings"

const replyID = "stand-in"

// chatCompletion answers OpenAI's Chat Completions.
func chatCompletion(c call) reply {
	said := object{"role": "assistant", "content": c.words()}
	completion := func(kind string, choice object) object {
		return object{
			"id": replyID, "object": kind, "created": 1, "model": c.modelName(),
			"choices": []object{with(choice, object{"index": 0})},
		}
	}
	usage := object{"usage": object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}}
	if !c.streams() {
		whole := completion("chat.completion", object{"message": said, "finish_reason": "stop"})
		return single(plainJSON, with(whole, usage))
	}
	first := completion("chat.completion.chunk", object{"delta": said, "finish_reason": nil})
	last := completion("chat.completion.chunk", object{"delta": object{}, "finish_reason": "stop"})
	return reply{serverEvents, []event{{data: first}, {data: with(last, usage)}}, "data: [DONE]\n\n"}
}

// response answers OpenAI's Responses.
func response(c call) reply {
	part := object{"type": "output_text", "text": c.words(), "annotations": []any{}}
	item := object{"type": "message", "id": replyID, "role": "assistant", "status": "completed", "content": []any{part}}
	whole := object{
		"id": replyID, "object": "response", "created_at": 1, "model": c.modelName(), "status": "completed",
		"output": []any{item}, "tools": []any{}, "tool_choice": "auto", "parallel_tool_calls": true,
		"usage": object{
			"input_tokens": 1, "input_tokens_details": object{"cached_tokens": 0},
			"output_tokens": 1, "output_tokens_details": object{"reasoning_tokens": 0}, "total_tokens": 2,
		},
	}
	if !c.streams() {
		return single(plainJSON, whole)
	}
	begun := object{"status": "in_progress"}
	inPart := object{"item_id": replyID, "output_index": 0, "content_index": 0}
	events := []object{
		{"type": "response.created", "response": with(with(whole, begun), object{"output": []any{}})},
		{"type": "response.output_item.added", "output_index": 0, "item": with(with(item, begun), object{"content": []any{}})},
		with(inPart, object{"type": "response.content_part.added", "part": with(part, object{"text": ""})}),
		with(inPart, object{"type": "response.output_text.delta", "delta": c.words(), "logprobs": []any{}}),
		with(inPart, object{"type": "response.output_text.done", "text": c.words(), "logprobs": []any{}}),
		with(inPart, object{"type": "response.content_part.done", "part": part}),
		{"type": "response.output_item.done", "output_index": 0, "item": item},
		{"type": "response.completed", "response": whole},
	}
	for i, e := range events {
		e["sequence_number"] = i
	}
	return typedEvents(events...)
}

// message answers Anthropic's Messages.
func message(c call) reply {
	block := object{"type": "text", "text": c.words()}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	ending := object{"stop_reason": "end_turn", "stop_sequence": nil}
	empty := object{
		"id": replyID, "type": "message", "role": "assistant", "model": c.modelName(), "content": []any{}, "usage": usage,
	}
	if !c.streams() {
		return single(plainJSON, with(with(empty, ending), object{"content": []any{block}}))
	}
	return typedEvents(
		object{"type": "message_start", "message": empty},
		object{"type": "content_block_start", "index": 0, "content_block": with(block, object{"text": ""})},
		object{"type": "content_block_delta", "index": 0, "delta": with(block, object{"type": "text_delta"})},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": ending, "usage": usage},
		object{"type": "message_stop"},
	)
}

// generatedContent answers Gemini.
func generatedContent(c call) reply {
	content := object{"role": "model", "parts": []object{{"text": c.words()}}}
	whole := object{
		"candidates":    []object{{"index": 0, "content": content, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
		"modelVersion":  c.modelName(),
	}
	switch {
	case !strings.Contains(c.path, ":stream"):
		return single(plainJSON, whole)
	case c.wantsEvents:
		return single(serverEvents, whole)
	}
	return single(plainJSON, []object{whole})
}

// conversation answers Bedrock's Converse.
func conversation(c call) reply {
	block := object{"text": c.words()}
	ending := object{"stopReason": "end_turn"}
	metadata := object{
		"usage":   object{"inputTokens": 1, "outputTokens": 1, "totalTokens": 2},
		"metrics": object{"latencyMs": 1},
	}
	if !strings.Contains(c.path, "/converse-stream") {
		output := object{"message": object{"role": "assistant", "content": []any{block}}}
		return single(plainJSON, with(with(metadata, ending), object{"output": output}))
	}
	return reply{framing: awsEvents, events: []event{
		{"messageStart", object{"role": "assistant"}},
		{"contentBlockDelta", object{"contentBlockIndex": 0, "delta": block}},
		{"contentBlockStop", object{"contentBlockIndex": 0}},
		{"messageStop", ending},
		{"metadata", metadata},
	}}
}

// ollamaChat streams unless it is told not to, as Ollama does.
func ollamaChat(c call) reply {
	whole := object{
		"model": c.modelName(), "created_at": "2000-01-01T00:00:00Z",
		"message": object{"role": "assistant", "content": c.words()},
		"done":    true, "done_reason": "stop", "prompt_eval_count": 1, "eval_count": 1,
	}
	if c.fields.Stream == nil || c.streams() {
		return single(jsonLines, whole)
	}
	return single(plainJSON, whole)
}
