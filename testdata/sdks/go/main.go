// This program calls the model through the Go SDKs, plain and streamed, and prints each call's name and answer.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
)

var ctx = context.Background()

func main() {
	for name, call := range map[string]func(system string) (string, error){
		"chat": chat, "chat-stream": chatStream,
		"responses": respond, "responses-stream": respondStream,
		"messages": message, "messages-stream": messageStream,
	} {
		said, err := call(name)
		if err != nil {
			log.Fatal(name, ": ", err)
		}
		fmt.Println(name, said)
	}
}

var gpt, claude = openai.NewClient(), anthropic.NewClient()

func chatParams(system string) openai.ChatCompletionNewParams {
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(system), openai.UserMessage("Hi")}
	return openai.ChatCompletionNewParams{Model: "m", Messages: messages}
}

func chat(system string) (string, error) {
	completion, err := gpt.Chat.Completions.New(ctx, chatParams(system))
	if err != nil {
		return "", err
	}
	return completion.Choices[0].Message.Content, nil
}

func chatStream(system string) (said string, err error) {
	stream := gpt.Chat.Completions.NewStreaming(ctx, chatParams(system))
	for stream.Next() {
		said += stream.Current().Choices[0].Delta.Content
	}
	return said, stream.Err()
}

func responseParams(system string) responses.ResponseNewParams {
	input := responses.ResponseNewParamsInputUnion{OfString: openai.String("Hi")}
	return responses.ResponseNewParams{Model: "m", Instructions: openai.String(system), Input: input}
}

func respond(system string) (string, error) {
	response, err := gpt.Responses.New(ctx, responseParams(system))
	if err != nil {
		return "", err
	}
	return response.OutputText(), nil
}

func respondStream(system string) (said string, err error) {
	stream := gpt.Responses.NewStreaming(ctx, responseParams(system))
	for stream.Next() {
		said += stream.Current().Delta
	}
	return said, stream.Err()
}

func messageParams(system string) anthropic.MessageNewParams {
	return anthropic.MessageNewParams{
		Model: "m", MaxTokens: 9, System: []anthropic.TextBlockParam{{Text: system}},
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock("Hi"))},
	}
}

func message(system string) (string, error) {
	reply, err := claude.Messages.New(ctx, messageParams(system))
	if err != nil {
		return "", err
	}
	return reply.Content[0].Text, nil
}

func messageStream(system string) (said string, err error) {
	stream := claude.Messages.NewStreaming(ctx, messageParams(system))
	for stream.Next() {
		said += stream.Current().Delta.Text
	}
	return said, stream.Err()
}
