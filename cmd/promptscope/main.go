// Command promptscope previews a chat agent's system prompt, and gates it in CI.
package main

import "os"

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
