//go:build tools

// Command stock is the baseline: it counts a file with tiktoken-go and its offline
// loader, used the usual way.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

func main() {
	content, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	encoder, err := tiktoken.GetEncoding("o200k_base")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(encoder.EncodeOrdinary(string(content))))
}
