package template

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

const maxVariables = 1000

var (
	action    = text.LazyRegexp(`(?s)\{\{(?:"(?:[^"\\]|\\.)*"|` + "`[^`]*`" + `|.)*?\}\}`)
	declaring = text.LazyRegexp(`\$[\pL\pN_]*\s*(?::=|,)`)
)

// limitVariables comes ahead of the parser, whose time grows with the square of their number.
func limitVariables(file *text.File) error {
	if strings.Count(file.Text, "$") <= maxVariables {
		return nil
	}
	declared := 0
	for _, at := range action().FindAllStringIndex(file.Text, -1) {
		if declared += len(declaring().FindAllStringIndex(file.Text[at[0]:at[1]], -1)); declared > maxVariables {
			return file.At(at[0]).Errorf("over the limit of %s variables in one template", text.Number(maxVariables))
		}
	}
	return nil
}

// variables are the $names in scope, each with its value, or at load with its type.
type variables[T any] struct {
	byName map[string][]T
	// declared is the names in the order of their declaration.
	declared []string
	// root is $. It is kept apart, since most templates declare nothing.
	root T
}

func withRoot[T any](root T) variables[T] { return variables[T]{root: root} }

func (v *variables[T]) declare(name string, held T) {
	if v.byName == nil {
		v.byName = map[string][]T{}
	}
	v.byName[name], v.declared = append(v.byName[name], held), append(v.declared, name)
}

func (v *variables[T]) lookup(name string) *T {
	if stack := v.byName[name]; len(stack) > 0 {
		return &stack[len(stack)-1]
	}
	if name == "$" {
		return &v.root
	}
	return nil
}

// mark returns what release takes, to end the scope of all that is declared in between.
func (v *variables[T]) mark() int { return len(v.declared) }

func (v *variables[T]) release(mark int) {
	for _, name := range v.declared[mark:] {
		v.byName[name] = v.byName[name][:len(v.byName[name])-1]
	}
	v.declared = v.declared[:mark]
}
