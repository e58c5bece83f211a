package bundle

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Bun returns the program that runs a file if its project is bun's or there is no Node, or else "".
func Bun(file string) string {
	hasBunFiles := paths.Above(file, "bun.lock", "bun.lockb", "bunfig.toml", "node_modules/.bin/bun") != ""
	isBuns := hasBunFiles && paths.Above(file, "node_modules/tsx") == ""
	if _, err := exec.LookPath("node"); err == nil && !isBuns {
		return ""
	}
	installed, _ := exec.LookPath("bun") // it may have none
	return cmp.Or(paths.Above(file, "node_modules/.bin/bun"), installed)
}

// conditions are those of a package's exports that a runtime takes and esbuild does not.
func conditions(onBun bool) []string {
	if onBun {
		return []string{"bun"}
	}
	return []string{"module-sync"}
}

// metadataCheck is code that fails where the types that tsc gives to decorators would be missed.
// esbuild cannot emit those. They go to Reflect.metadata, and without that to nobody.
func (b *Bundle) metadataCheck() string {
	if !strings.Contains(b.Code.Text, "__decorateClass(") {
		return ""
	}
	config := paths.Above(b.Files[0], "tsconfig.json")
	if metadataSetting(config, map[string]bool{}) != "true" {
		return ""
	}
	message, _ := json.Marshal(text.Relative(config) + " sets emitDecoratorMetadata, which --builder cannot compile; " +
		"name the JavaScript that your build makes of this file, or use --worker") // a string always encodes
	return "\nif (typeof Reflect.metadata === \"function\") throw " + string(message) + ";"
}

// A tsconfig may have comments and trailing commas.
var (
	stringOrComment = text.LazyRegexp(`("(?:[^"\\]|\\.)*")|//.*|(?s:/\*.*?\*/)`)
	trailingComma   = text.LazyRegexp(`,(\s*[}\]])`)
)

// metadataSetting returns emitDecoratorMetadata as a tsconfig or those that it extends have it, or "".
func metadataSetting(file string, seen map[string]bool) (setting string) {
	content, err := os.ReadFile(file)
	if err != nil || seen[file] {
		return ""
	}
	seen[file] = true
	var config struct {
		Extends         any
		CompilerOptions struct{ EmitDecoratorMetadata json.RawMessage }
	}
	plain := stringOrComment().ReplaceAllString(strings.TrimPrefix(string(content), "\ufeff"), "$1")
	_ = json.Unmarshal([]byte(trailingComma().ReplaceAllString(plain, "$1")), &config) // esbuild has read it
	bases, _ := config.Extends.([]any)
	for _, base := range append(bases, config.Extends) {
		name, _ := base.(string)
		for _, ending := range []string{"", ".json", "/tsconfig.json"} {
			path := filepath.Join(filepath.Dir(file), name+ending)
			if !strings.HasPrefix(name, ".") {
				path = paths.Above(file, "node_modules/"+name+ending)
			}
			setting = cmp.Or(metadataSetting(path, seen), setting)
		}
	}
	return cmp.Or(string(config.CompilerOptions.EmitDecoratorMetadata), setting)
}
