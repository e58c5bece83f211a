package skills

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Host is the facts that decide whether a skill is eligible.
type Host struct {
	// OS is "darwin", "linux" or "win32".
	OS string
	// The names of the programs, environment variables and settings that it has.
	Bins, Env, Config []string
	// Home, if set, becomes "~" in locations.
	Home string
}

// ParseHost reads {os, bins, env, config} from JSON or YAML.
func ParseHost(file *text.File) (Host, error) {
	v, err := value.Parse(file)
	if err != nil {
		return Host{}, err
	}
	var r value.Reader
	r.Object(v, "the host", []string{"os", "bins", "env", "config"})
	r.Required(v, "the host", "os")
	host := Host{OS: r.Choice(v.Get("os"), "os", []string{"darwin", "linux", "win32"})}
	list := func(key string) []string {
		r.Scalars(v.Get(key), key)
		return names(v.Get(key))
	}
	host.Bins, host.Env, host.Config = list("bins"), list("env"), list("config")
	return host, r.Err
}

// ThisMachine looks up what the skills ask for. It runs nothing, and knows none
// of the host's settings but their defaults.
func ThisMachine(found []Skill) Host {
	host := Host{OS: strings.Replace(runtime.GOOS, "windows", "win32", 1)}
	var bins, env []string
	for _, skill := range found {
		bins, env = append(append(bins, skill.needs.bins...), skill.needs.anyBins...), append(env, skill.needs.env...)
	}
	slices.Sort(bins)
	slices.Sort(env)
	host.Bins = slices.DeleteFunc(slices.Compact(bins), func(bin string) bool {
		_, err := exec.LookPath(bin)
		return err != nil
	})
	host.Env = slices.DeleteFunc(slices.Compact(env), func(name string) bool { return os.Getenv(name) == "" })
	return host
}

// onByDefault are the settings that the host takes as true unless they are turned off.
var onByDefault = []string{"browser.enabled", "browser.evaluateEnabled"}

// lacks says what the host lacks of a skill's needs, or nothing.
func (h Host) lacks(n needs) string {
	if len(n.os) > 0 && !slices.Contains(n.os, h.OS) {
		return "it is for " + strings.Join(n.os, " or ") + ", not " + h.OS
	}
	if n.always {
		return ""
	}
	var lacking []string
	add := func(what string, needed, has []string) {
		if missing := slices.DeleteFunc(slices.Clone(needed), func(name string) bool { return slices.Contains(has, name) }); len(missing) > 0 {
			lacking = append(lacking, what+" "+strings.Join(missing, ", "))
		}
	}
	add("bin", n.bins, h.Bins)
	if !slices.ContainsFunc(n.anyBins, func(bin string) bool { return slices.Contains(h.Bins, bin) }) {
		add("one of the bins", n.anyBins, nil)
	}
	add("env", n.env, h.Env)
	add("config", n.config, slices.Concat(h.Config, onByDefault))
	if len(lacking) == 0 {
		return ""
	}
	return "it needs " + strings.Join(lacking, "; ")
}
