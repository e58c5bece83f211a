//go:build tools

// Command port counts a file with tiktoken-go/tokenizer, the other Go port.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/tiktoken-go/tokenizer"
)

func main() {
	content, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	if err != nil {
		log.Fatal(err)
	}
	count, err := codec.Count(string(content))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(count)
}
