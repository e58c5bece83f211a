package run

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/bundle"
)

func onPath(names ...string) string {
	for _, name := range names {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	return ""
}

// javaScriptRuntime returns Node, unless the project is bun's or there is no Node.
func javaScriptRuntime(file string) ([]string, error) {
	if bun := bundle.Bun(file); bun != "" {
		return []string{bun, "--no-install", "--env-file=" + os.DevNull}, nil // its .env would make the result differ from CI's
	}
	node := onPath("node")
	if node == "" {
		return nil, errors.New("there is no node or bun to run it; install Node.js (apt install nodejs, or brew install node)")
	}
	return []string{node, "--experimental-import-meta-resolve"}, nil // which lets it resolve from another file
}

// Python returns the interpreter of the project that holds a file, or "" if there is none.
func Python(file string) string {
	in := func(dir string) string {
		if dir == "" {
			return ""
		}
		return onPath(filepath.Join(dir, "bin", "python"), filepath.Join(dir, "Scripts", "python"), filepath.Join(dir, "python"))
	}
	active, conda := in(os.Getenv("VIRTUAL_ENV")), in(os.Getenv("CONDA_PREFIX"))
	if os.Getenv("CONDA_DEFAULT_ENV") != "base" { // which is active in every shell, by nobody's choice
		active = cmp.Or(active, conda)
	}
	nearby := paths.Above(file, ".venv/bin/python", ".venv/Scripts/python.exe", "venv/bin/python", "venv/Scripts/python.exe")
	python := cmp.Or(active, nearby)
	if lock := paths.Above(file, "poetry.lock"); python == "" && lock != "" {
		poetry := exec.Command("poetry", "env", "info", "--path")
		poetry.Dir = filepath.Dir(lock)
		dir, _ := poetry.Output() // without Poetry, it has no environment
		python = in(strings.TrimSpace(string(dir)))
	}
	return cmp.Or(python, conda, onPath("python3", "python"))
}

var errNoPython = errors.New("there is no python3 to run it; install it with: apt install python3, or brew install python")

func isPackage(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "__init__.py"))
	return err == nil
}

// pythonRoots returns where a file's imports are looked for: first above its outermost package.
func pythonRoots(file string) []string {
	root := filepath.Dir(file)
	for isPackage(root) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	roots := []string{root}
	if mark := paths.Above(filepath.Join(root, "x"), "pyproject.toml", "setup.py", ".git"); mark != "" {
		roots = append(roots, filepath.Dir(mark), filepath.Join(filepath.Dir(mark), "src"))
	}
	return roots
}
