package program

import (
	"cmp"
	_ "embed" // the workers
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

var (
	//go:embed worker.cjs
	javaScriptWorker string
	//go:embed worker.py
	pythonWorker string
)

// marker starts each line that an embedded worker means for us. A builder, or
// something that it starts, may print to the same stream.
const marker = "\x1epromptscope\x1e"

// NewBuilder returns a Runner for a function in a TypeScript, JavaScript or Python
// file. The name may be empty if the file leaves no doubt. The runtime is the
// project's own, found from the file upwards.
func NewBuilder(file, name string, timeout time.Duration) (*Runner, error) {
	shown := text.Relative(file)
	if info, err := os.Stat(file); err != nil || info.IsDir() {
		return nil, fmt.Errorf("--builder %s: no such file", shown)
	}
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	launch := launcher{name: "the builder " + shown, marker: marker}
	switch language := paths.LanguageOf(file); language {
	case paths.JavaScript, paths.TypeScript:
		launch.args, launch.env, err = javaScriptRuntime(file, language == paths.TypeScript)
	case paths.Python:
		launch.args, launch.env, err = pythonRuntime(file)
	default:
		err = errors.New("it must be a TypeScript, JavaScript or Python file; for another language, use --worker")
	}
	if err != nil {
		return nil, fmt.Errorf("--builder %s: %w", shown, err)
	}
	launch.env = append(launch.env, "PROMPTSCOPE_FILE="+file, "PROMPTSCOPE_NAME="+name)
	return newRunner("--builder", launch, timeout, true), nil
}

func onPath(names ...string) string {
	for _, name := range names {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	return ""
}

func javaScriptRuntime(file string, typed bool) (args, env []string, err error) {
	node, tsx := onPath("node"), paths.Above(file, "node_modules/tsx/dist/loader.mjs")
	bun := cmp.Or(paths.Above(file, "node_modules/.bin/bun"), onPath("bun"))
	script := []string{"-e", javaScriptWorker}
	switch {
	case node != "" && tsx != "": // also for JavaScript, which may import TypeScript
		if config := paths.Above(file, "tsconfig.json"); config != "" && os.Getenv("TSX_TSCONFIG_PATH") == "" {
			env = []string{"TSX_TSCONFIG_PATH=" + config} // tsx would look in the working directory
		}
		loader := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(tsx), "/")}
		return append([]string{node, "--import", loader.String()}, script...), env, nil
	case node != "" && !typed:
		return append([]string{node}, script...), nil, nil
	case bun != "":
		return append([]string{bun, "--no-install"}, script...), nil, nil
	case node == "":
		return nil, nil, errors.New("there is no node or bun to run it; install Node.js (apt install nodejs npm, or brew install node), and for TypeScript then: npm install --save-dev tsx")
	}
	// Only the first of these also reads enums.
	for _, flag := range []string{"--experimental-transform-types", "--experimental-strip-types"} {
		if exec.Command(node, flag, "--version").Run() == nil {
			return append([]string{node, flag, "--no-warnings"}, script...), []string{"PROMPTSCOPE_PLAIN_NODE=1"}, nil
		}
	}
	return nil, nil, errors.New("the project has no tsx, and this node reads no types; in the project, run: npm install --save-dev tsx")
}

func pythonRuntime(file string) (args, env []string, err error) {
	python := ""
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		if dir := os.Getenv(variable); dir != "" && python == "" {
			python = onPath(filepath.Join(dir, "bin", "python"), filepath.Join(dir, "Scripts", "python"), filepath.Join(dir, "python"))
		}
	}
	python = cmp.Or(python, paths.Above(file, ".venv/bin/python", ".venv/Scripts/python.exe"), onPath("python3", "python"))
	if python == "" {
		return nil, nil, errors.New("there is no python3 to run it; install it with: apt install python3, or brew install python")
	}
	// -B, because a __pycache__ would change the user's work tree.
	return []string{python, "-B", "-c", pythonWorker}, []string{"PYTHONIOENCODING=utf-8"}, nil
}
