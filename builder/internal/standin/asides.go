package standin

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// The answers to what holds no prompt. Where providers share a path, one answer has the fields of each.

const (
	usualDimensions = 1536
	maxDimensions   = 8192
)

func tokenCount(call) reply {
	return single(plainJSON, object{"input_tokens": 1, "inputTokens": 1, "totalTokens": 1})
}

func describeModel(name string) object {
	return object{"id": name, "name": name, "model": name, "object": "model", "type": "model"}
}

func oneModel(c call) reply { return single(plainJSON, describeModel(c.modelName())) }

func modelList(c call) reply {
	models := []object{describeModel(c.modelName())}
	return single(plainJSON, object{"object": "list", "data": models, "models": models, "has_more": false})
}

// vector has the length one, since a caller may divide by that.
func (c call) vector() []float32 {
	vector := make([]float32, min(cmp.Or(max(c.fields.Dimensions, 0), usualDimensions), maxDimensions))
	vector[0] = 1
	return vector
}

// inputs counts the texts to embed. A list of numbers is one text, in tokens.
func (c call) inputs() int {
	list, _ := c.fields.Input.([]any)
	if len(list) == 0 {
		return 1
	}
	if _, isToken := list[0].(float64); isToken {
		return 1
	}
	return len(list)
}

func embeddings(c call) reply {
	var vector any = c.vector()
	if c.fields.EncodingFormat == "base64" {
		vector, _ = binary.Append(nil, binary.LittleEndian, vector)
	}
	data := make([]object, c.inputs())
	for i := range data {
		data[i] = object{"object": "embedding", "index": i, "embedding": vector}
	}
	usage := object{"prompt_tokens": 1, "total_tokens": 1}
	whole := object{"object": "list", "model": c.modelName(), "data": data, "usage": usage}
	if isOllama(c.path) {
		whole["embedding"] = vector
	}
	return single(plainJSON, whole)
}

func geminiEmbeddings(c call) reply {
	one := object{"values": c.vector()}
	return single(plainJSON, object{"embedding": one, "embeddings": slices.Repeat([]object{one}, len(c.fields.Requests))})
}

func ollamaEmbeddings(c call) reply {
	vectors := slices.Repeat([][]float32{c.vector()}, c.inputs())
	return single(plainJSON, object{"model": c.modelName(), "embeddings": vectors})
}
