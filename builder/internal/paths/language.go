package paths

import (
	"path/filepath"
	"slices"
	"strings"
)

// A Language is one that a builder can be written in.
type Language int

// The languages. Text stands for any other file.
const (
	Text Language = iota
	JavaScript
	TypeScript
	Python
	Go
)

var extensions = [...][]string{
	JavaScript: {"js", "mjs", "cjs"},
	TypeScript: {"ts", "mts", "cts", "tsx", "jsx"},
	Python:     {"py"},
	Go:         {"go"},
}

// LanguageOf goes by a file's extension.
func LanguageOf(file string) Language {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(file), "."))
	return Language(max(0, slices.IndexFunc(extensions[:], func(own []string) bool { return slices.Contains(own, extension) })))
}

// CodeGlob matches the name of a file in any of the languages.
func CodeGlob() string { return "*.{" + strings.Join(slices.Concat(extensions[:]...), ",") + "}" }

// IsData reports whether a file is YAML, JSON or TOML.
func IsData(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".toml"}, strings.ToLower(filepath.Ext(file)))
}

var (
	otherCode = strings.Fields(`.rb .java .kt .kts .scala .groovy .clj .cs .fs .rs .swift .m .php .ex .exs .erl .hs .ml .dart .lua
		.c .cc .cpp .h .hpp .zig .pl .pm .r .jl .sh .bash .zsh .ps1 .vue .svelte .astro .baml .erb .ejs`)
	templates = strings.Fields(
		".prompt .prompty .j2 .jinja .jinja2 .njk .twig .hbs .handlebars .mustache .liquid .tmpl .tpl .gotmpl .template")
	proseExtensions = strings.Fields(".md .mdx .mdc .markdown .txt .text .xml .rst")
)

// IsCode reports whether a file is, by its name, code in any language, with a reader or not.
func IsCode(file string) bool {
	return LanguageOf(file) != Text || slices.Contains(otherCode, strings.ToLower(filepath.Ext(file)))
}

// IsTemplate reports whether a file is a template by its name.
func IsTemplate(file string) bool {
	return slices.Contains(templates, strings.ToLower(filepath.Ext(file)))
}

// IsProse reports whether a file is, by its name, one that a prompt may be kept in.
func IsProse(file string) bool {
	return IsData(file) || IsTemplate(file) || slices.Contains(proseExtensions, strings.ToLower(filepath.Ext(file)))
}
