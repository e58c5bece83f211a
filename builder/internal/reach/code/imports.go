package code

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

var importSpecifier = text.LazyRegexp(`\b(?:from|import|require)[ (]*["']([^"'\n]+)["']`)

// MayImport reports, without parsing it, whether a file of code seems to import the module at a path.
func MayImport(path, source, module string) bool {
	name := filepath.Base(module)
	switch paths.LanguageOf(path) {
	case paths.Go:
		return strings.Contains(source, "/"+name+`"`)
	case paths.Python:
		for line := range strings.Lines(source) {
			if strings.Contains(line, "import ") && strings.Contains(line, name) {
				return true
			}
		}
		return false
	}
	if name = strings.TrimSuffix(name, filepath.Ext(name)); name != "index" && !strings.Contains(source, name) {
		return false
	}
	for _, m := range importSpecifier().FindAllStringSubmatch(source, -1) {
		if importedFile(filepath.Dir(path), m[1]) == module {
			return true
		}
	}
	return false
}

// importedFile returns the project's own JavaScript or TypeScript that an import names, or "".
func importedFile(dir, specifier string) string {
	if strings.HasPrefix(specifier, ".") {
		return scriptAt(filepath.Join(dir, specifier))
	}
	// By custom, these aliases stand for the package's folder or for its src.
	if strings.HasPrefix(specifier, "@/") || strings.HasPrefix(specifier, "~/") {
		if manifest := paths.Above(filepath.Join(dir, "package.json"), "package.json"); manifest != "" {
			top := filepath.Dir(manifest)
			return cmp.Or(scriptAt(filepath.Join(top, "src", specifier[2:])), scriptAt(filepath.Join(top, specifier[2:])))
		}
	}
	return ""
}

func scriptAt(path string) string {
	stem := strings.TrimSuffix(path, ".js")
	for _, file := range []string{path, stem + ".ts", stem + ".tsx", stem + ".js", filepath.Join(path, "index.ts")} {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && paths.LanguageOf(file) != paths.Text {
			return file
		}
	}
	return ""
}
