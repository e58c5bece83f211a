package run

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// scripts are our own workers, which run inside the project's runtime and are never written to disk.
//
//go:embed python/*.py javascript/*.cjs
var scripts embed.FS

// marker starts each line that one of our workers means for us. A builder, or
// something that it starts, may print to the same stream.
const marker = "\x1epromptscope\x1e"

// scriptsIn returns the files of a folder by their names, without the extension.
func scriptsIn(dir string) map[string]string {
	sources := map[string]string{}
	entries, _ := fs.ReadDir(scripts, dir) // it is embedded
	for _, entry := range entries {
		source, _ := scripts.ReadFile(path.Join(dir, entry.Name()))
		sources[strings.TrimSuffix(entry.Name(), path.Ext(entry.Name()))] = string(source)
	}
	return sources
}

// javaScriptWorker joins the worker's modules into one script.
var javaScriptWorker = sync.OnceValue(func() string {
	var modules strings.Builder
	for name, source := range scriptsIn("javascript") {
		fmt.Fprintf(&modules, "\"./%s.cjs\": (require, module) => {\n%s},\n", name, source)
	}
	return `import("node:module").then(({ createRequire }) => {
  const sources = {` + modules.String() + `}, loaded = {}, builtin = createRequire(process.execPath);
  const load = (name) => {
    if (!sources[name]) return builtin(name);
    if (!loaded[name]) sources[name](load, (loaded[name] = {}));
    return loaded[name].exports;
  };
  load("./worker.cjs");
});`
})

// python returns the launcher that runs one of our modules in the Python of a file's project.
func (l launcher) python(file, module string) (launcher, error) {
	interpreter := Python(file)
	if interpreter == "" {
		return l, errNoPython
	}
	sources := scriptsIn("python")
	// -B, because a __pycache__ would change the user's work tree.
	l.args, l.env = []string{interpreter, "-B", "-c", sources["boot"], module}, []string{"PYTHONIOENCODING=utf-8"}
	l.preamble, _ = json.Marshal(sources) // it has only text
	l.preamble = append(l.preamble, '\n')
	return l, nil
}
