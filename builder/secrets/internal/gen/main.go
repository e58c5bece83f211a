//go:build tools

// Command gen writes the catalogue of package secrets from the default rules of
// gitleaks (MIT licence). The layout is described in catalogue.go.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const module = "github.com/zricethezav/gitleaks/v8@v8.30.1"

// covered are the rules that our own detectors stand in for, with fewer false alarms on prose.
var covered = []string{"generic-api-key", "jwt", "private-key"}

type rule struct {
	ID, Regex, Path string
	Keywords        []string
	Entropy         float64
	SecretGroup     int
	Allowlists      []struct {
		RegexTarget string
		Regexes     []string
	}
}

func main() {
	var download struct{ Dir string }
	var config struct{ Rules []rule }
	out, err := exec.Command("go", "mod", "download", "-json", module).Output()
	check(err)
	check(json.Unmarshal(out, &download))
	rules, err := os.ReadFile(filepath.Join(download.Dir, "config", "gitleaks.toml"))
	check(err)
	check(toml.Unmarshal(rules, &config))
	licence, err := os.ReadFile(filepath.Join(download.Dir, "LICENSE"))
	check(err)

	var table strings.Builder
	for line := range strings.Lines("Generated from the default rules of " + module + ". DO NOT EDIT.\n\n" + strings.TrimSpace(string(licence))) {
		table.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	oneLine := strings.NewReplacer("\t", `\t`, "\n", `\n`)
	for _, r := range config.Rules {
		// A rule with a path is about one kind of file, and a prompt is none of them.
		if r.Regex == "" || r.Path != "" || slices.Contains(covered, r.ID) {
			continue
		}
		var exceptions []string
		for _, list := range r.Allowlists {
			for _, pattern := range list.Regexes {
				if list.RegexTarget == "" {
					exceptions = append(exceptions, "(?:"+pattern+")")
				}
			}
		}
		fmt.Fprintf(&table, "%s\t%s\t%g\t%d\t%s\t%s\n", r.ID, strings.ToLower(strings.Join(r.Keywords, ",")), r.Entropy, r.SecretGroup,
			oneLine.Replace(r.Regex), cmp.Or(oneLine.Replace(strings.Join(exceptions, "|")), "-"))
	}
	check(os.WriteFile("catalogue.tsv", []byte(table.String()), 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
