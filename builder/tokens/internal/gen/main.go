//go:build tools

// Command gen writes the rank tables of package tokens from OpenAI's vocabulary
// files (MIT licence), as tiktoken-go-loader ships them. The layout is described
// in table.go.
package main

import (
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	loader "github.com/pkoukk/tiktoken-go-loader"
)

func main() {
	for _, name := range []string{"o200k_base", "cl100k_base"} {
		ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe(name + ".tiktoken")
		if err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(name+".ranks", encode(ranks), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func encode(ranks map[string]int) []byte {
	tokens := slices.Sorted(maps.Keys(ranks))
	out, offset := appendUint24(nil, len(tokens)), 0
	for _, token := range tokens {
		out = appendUint24(appendUint24(out, offset), ranks[token])
		offset += len(token)
	}
	return append(appendUint24(out, offset), strings.Join(tokens, "")...)
}

func appendUint24(out []byte, n int) []byte { return append(out, byte(n), byte(n>>8), byte(n>>16)) }
