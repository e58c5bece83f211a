package standin

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
)

// Env has the NAME=value entries that, appended to our own environment, point a run's SDKs at the stand-in.
func (s *Server) Env() []string {
	values := maps.Clone(environ.Switches)
	for name, suffix := range environ.BaseURLs {
		values[name] = s.url() + suffix
	}
	dummies := slices.Concat(environ.Keys, slices.DeleteFunc(slices.Clone(environ.OtherKeys), isUnset))
	if isUnset("AWS_ACCESS_KEY_ID") && isUnset("AWS_PROFILE") {
		dummies = append(dummies, environ.AWSKeys...)
	}
	for _, name := range dummies {
		values[name] = s.dummy(name)
	}
	values["AWS_REGION"] = cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION"), "us-east-1")
	values["NO_PROXY"] = withLoopback(cmp.Or(os.Getenv("NO_PROXY"), os.Getenv("no_proxy")))
	values["no_proxy"] = withLoopback(cmp.Or(os.Getenv("no_proxy"), os.Getenv("NO_PROXY")))

	var entries []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, name+"="+values[name])
	}
	return entries
}

func isUnset(name string) bool { return os.Getenv(name) == "" }

func withLoopback(hosts string) string {
	if hosts == "*" {
		return hosts
	}
	return strings.TrimPrefix(hosts+",127.0.0.1", ",")
}
