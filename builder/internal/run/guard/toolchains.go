package guard

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
)

// addToolchains lets runtimes and compilers do their housekeeping. A cache that is there
// becomes writable, and one that is not is made in the scratch folder.
func (g *Guard) addToolchains(dir string) {
	g.env = []string{"PYTHONDONTWRITEBYTECODE=1", "GIT_OPTIONAL_LOCKS=0"}
	for _, name := range []string{"TMPDIR", "TMP", "TEMP", "GOTMPDIR"} {
		g.env = append(g.env, name+"="+g.scratch.Path)
	}
	for _, cache := range usualCaches(dir) {
		folder := cmp.Or(os.Getenv(cache.variable), cache.folder)
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			folder = paths.Real(folder)
			g.writable = append(g.writable, folder)
		} else {
			folder = filepath.Join(g.scratch.Path, cache.variable)
		}
		g.env = append(g.env, cache.variable+"="+folder)
	}
}

// A cache is a folder that a toolchain cannot run without, and the variable that moves it.
type cache struct{ variable, folder string }

func usualCaches(dir string) []cache {
	caches, _ := os.UserCacheDir() // with no home, none is found
	home, _ := os.UserHomeDir()
	below := func(parent, name string) string {
		if parent == "" {
			return ""
		}
		return filepath.Join(parent, name)
	}
	cargo := ""
	// The tag tells Cargo's folder from a user's of the same name.
	if tag := paths.Above(filepath.Join(paths.Real(dir), "Cargo.toml"), "target/CACHEDIR.TAG"); tag != "" {
		cargo = filepath.Dir(tag)
	}
	return []cache{
		{"GOCACHE", below(caches, "go-build")},
		{"DENO_DIR", below(caches, "deno")},
		{"UV_CACHE_DIR", below(home, ".cache/uv")},
		{"npm_config_cache", below(home, ".npm")},
		{"CARGO_TARGET_DIR", cargo},
	}
}
