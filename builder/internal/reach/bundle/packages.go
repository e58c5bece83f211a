package bundle

import (
	"encoding/base64"
	"encoding/json"
	neturl "net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
)

// requiredSpace holds a stand-in for each package that has to be loaded by require.
const requiredSpace = "required"

// asking marks our own questions to esbuild's resolver, which come back to the plugin.
type asking struct{}

// packagesOutside leaves installed packages to the runtime, and bundles all else that a
// bare name leads to: an alias of tsconfig's paths, or a linked package of the workspace.
func packagesOutside(entry string, onBun bool, redirect func(string) string) api.Plugin {
	hasPlugAndPlay := paths.Above(entry, ".pnp.cjs") != ""
	return api.Plugin{Name: "promptscope", Setup: func(build api.PluginBuild) {
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: requiredSpace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			quoted, err := json.Marshal(args.Path)
			return api.OnLoadResult{Contents: new("module.exports = require(" + string(quoted) + ")")}, err
		})
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.PluginData != nil || args.Kind == api.ResolveEntryPoint {
				return api.OnResolveResult{}, nil
			}
			if args.Namespace == requiredSpace || args.Path == "bun" || strings.HasPrefix(args.Path, "bun:") {
				return api.OnResolveResult{External: true}, nil
			}
			resolve := func(kind api.ResolveKind) api.ResolveResult {
				return build.Resolve(args.Path, api.ResolveOptions{Importer: args.Importer, ResolveDir: args.ResolveDir, Kind: kind, PluginData: asking{}})
			}
			found, static := resolve(args.Kind), args.Kind == api.ResolveJSImportStatement
			if static && !onBun && (installed(found.Path) || len(found.Errors) > 0) && !isESModule(args.Importer) {
				// The project's own runtime would turn this import into a require.
				if required := resolve(api.ResolveJSRequireCall); installed(required.Path) && !isESModule(required.Path) && !hasPlugAndPlay {
					return api.OnResolveResult{Path: locating(required.Path, args), Namespace: requiredSpace}, nil
				}
			}
			isOutside := installed(found.Path) || onBun && isBunData(found, args)
			mayBePackage := installed(found.Path) || len(found.Errors) > 0 && !strings.HasPrefix(args.Path, ".")
			switch {
			case found.External, len(found.Errors) > 0 && !static: // it fails only if it is run
				return api.OnResolveResult{External: true}, nil
			case redirect == nil && mayBePackage:
				return api.OnResolveResult{External: true}, nil
			case hasPlugAndPlay && mayBePackage:
				return api.OnResolveResult{Errors: []api.Message{{Text: "this project uses Yarn Plug'n'Play, whose packages --builder cannot load; set nodeLinker: node-modules, or use --worker 'yarn node …'"}}}, nil
			case len(found.Errors) > 0:
				return api.OnResolveResult{Errors: []api.Message{{Text: "cannot find the module " + args.Path + "; are the project's dependencies installed?"}}}, nil
			case isOutside && args.Kind != api.ResolveJSRequireCall && args.Kind != api.ResolveJSRequireResolve:
				file := neturl.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(found.Path), "/")}
				return api.OnResolveResult{Path: locating(file.String(), args), External: true}, nil
			case isOutside, args.Kind == api.ResolveJSRequireResolve, filepath.Ext(found.Path) == ".node":
				return api.OnResolveResult{Path: locating(found.Path, args), External: true}, nil
			case redirect != nil && !filepath.IsAbs(args.Path) && redirect(found.Path) != found.Path:
				return api.OnResolveResult{Path: redirect(found.Path)}, nil
			}
			return api.OnResolveResult{}, nil
		})
	}}
}

// locating returns a path that has the worker ask its runtime where an import leads, since only that
// knows its own conditions. The guess is esbuild's, and stands where the name is an alias.
func locating(guess string, args api.OnResolveArgs) string {
	owner, _, _ := strings.Cut(args.Path, "/")
	if !strings.HasPrefix(owner, ".") && !strings.Contains(filepath.ToSlash(guess), "/node_modules/"+owner+"/") {
		return guess
	}
	question, _ := json.Marshal([]string{guess, args.Path, args.Importer}) // strings always encode
	return "promptscope-locate:" + base64.RawURLEncoding.EncodeToString(question)
}

// isBunData reports whether an import is of data that bun parses and esbuild does not.
func isBunData(found api.ResolveResult, args api.OnResolveArgs) bool {
	isParsed := slices.Contains([]string{".yaml", ".yml", ".toml", ".jsonc", ".json5"}, filepath.Ext(found.Path))
	return isParsed && found.Suffix == "" && args.With["type"] != "text"
}

// installed reports whether a file is a dependency's, and one that Node can load.
func installed(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/node_modules/") && paths.LanguageOf(path) != paths.TypeScript && filepath.Ext(path) != ".json"
}

func isESModule(file string) bool {
	switch filepath.Ext(file) {
	case ".mjs", ".mts":
		return true
	case ".cjs", ".cts":
		return false
	}
	var manifest struct{ Type string }
	content, _ := os.ReadFile(paths.Above(file, "package.json")) // without one it is CommonJS
	return json.Unmarshal(content, &manifest) == nil && manifest.Type == "module"
}

// unescaped turns a source map's URL back into a path.
func unescaped(source string) string {
	if path, err := neturl.PathUnescape(source); err == nil {
		return path
	}
	return source
}
