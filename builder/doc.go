// Package builder assembles a chat agent's system prompt from a pack: a
// prompt.yaml and the text files that it names.
//
// [BuildSystemPrompt] renders the built-in remoteclaw pack. For any other pack,
// [Load] it and ask a [Source] for a [Prompt], whose every span knows the file
// or the param that it came from. Loading does all the I/O; rendering a pack is
// a pure function.
package builder
