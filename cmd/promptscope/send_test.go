package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
)

func init() { programs["send"] = send }

// send PATH FILE... is an app in miniature: it posts each line of some files to the provider, and prints the answers.
func send() {
	for _, file := range os.Args[2:] {
		content, err := os.ReadFile(file)
		exitOn(err)
		for body := range strings.Lines(os.ExpandEnv(string(content))) {
			response, err := http.Post(os.Getenv("OPENAI_BASE_URL")+os.Args[1], "application/json", strings.NewReader(body))
			exitOn(err)
			_, err = io.Copy(os.Stdout, response.Body)
			exitOn(err)
			exitOn(response.Body.Close())
		}
	}
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
