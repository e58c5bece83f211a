//go:build tools

// Command empty is the floor for the start-up of any Go program.
package main

func main() {}
