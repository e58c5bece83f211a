package builder

import (
	"embed"
	"errors"
	"io/fs"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

//go:embed all:packs
var packs embed.FS

const schemaName = "prompt.schema.json"

// Plain names the built-in pack that has no text, no budgets and nothing of any host.
const Plain = "plain"

// Starter names a small built-in pack to copy and edit.
const Starter = "starter"

// Builtins names the packs inside the binary that have text, the default first.
func Builtins() []string { return []string{"remoteclaw", "assistant"} }

// Builtin loads a pack from inside the binary.
func Builtin(name string) (*Pack, error) {
	fsys, err := builtinFS(name)
	if err != nil {
		return nil, err
	}
	loaded, err := LoadFS(fsys, "<built-in>/"+name)
	if err != nil {
		return nil, err
	}
	loaded.Name = name
	return loaded, nil
}

func builtinFS(name string) (fs.FS, error) {
	if !slices.Contains(Builtins(), name) && name != Plain && name != Starter {
		return nil, errors.New(text.Unknown("built-in pack", name, Builtins()))
	}
	return fs.Sub(packs, "packs/"+name)
}
