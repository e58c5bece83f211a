//go:build tools && unix

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A published is a case of ../shared/projects: a builder in a package on npm.
type published struct {
	NPM []string `json:"npm"`
	// Own are the packages that stand for the team's own code.
	Own     []string        `json:"own"`
	Builder string          `json:"builder"`
	Sample  json.RawMessage `json:"sample"`
}

func readPublished(path string) (p published, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &p)
	}
	return p, err
}

// install returns the packages' node_modules. It shares its cache with the script that scores the cases.
func (p published) install() string {
	sum := sha256.Sum256([]byte(strings.Join(p.NPM, " ")))
	dir := filepath.Join(os.TempDir(), "promptscope-projects", fmt.Sprintf("%x", sum[:6]))
	done := filepath.Join(dir, ".done")
	if _, err := os.Stat(done); err != nil {
		npm := exec.Command("npm", append([]string{"install", "--silent", "--ignore-scripts", "--prefix", dir}, p.NPM...)...)
		npm.Stderr = os.Stderr
		check(npm.Run())
		check(os.WriteFile(done, nil, 0o600))
	}
	return filepath.Join(dir, "node_modules")
}

// copyTo lays the team's own packages out in dir, and links to the rest.
func (p published) copyTo(dir string) {
	modules := p.install()
	check(os.Symlink(modules, filepath.Join(dir, "node_modules")))
	for _, name := range p.Own {
		check(os.CopyFS(filepath.Join(dir, "packages", name), os.DirFS(filepath.Join(modules, name))))
	}
}
