package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/review"
)

// A lineage ties today's entries to those of a base.
type lineage struct {
	// earlier has the base's entry by today's name.
	earlier        map[string]project.Entry
	added, removed []string
	// fault says why the base's list cannot be read.
	fault error
}

func lineageOf(flags *sourceFlags, base string) (l lineage, err error) {
	if flags.repository == nil {
		return l, nil
	}
	before, fault, err := flags.repository.At(context.Background(), base)
	if err != nil {
		return l, err
	}
	l.earlier, l.fault = map[string]project.Entry{}, fault
	var gone []project.Entry
	for _, old := range before.Entries {
		if slices.Contains(flags.repository.Names(), old.Prompt) {
			l.earlier[old.Prompt] = old
		} else {
			gone = append(gone, old)
		}
	}
	for _, now := range flags.repository.Entries {
		if _, stayed := l.earlier[now.Prompt]; stayed {
			continue
		}
		if i := slices.IndexFunc(gone, func(old project.Entry) bool { return sameSource(old, now) }); i >= 0 {
			l.earlier[now.Prompt] = gone[i]
			gone = slices.Delete(gone, i, i+1)
		} else {
			l.added = append(l.added, now.Prompt)
		}
	}
	for _, old := range gone {
		l.removed = append(l.removed, old.Prompt)
	}
	return l, nil
}

// entries sums up a review of all the prompts. A review of one says nothing of the others.
func (l lineage) entries(results []report.Prompt[review.Diff]) review.Entries {
	if results[0].Name == "" {
		return review.Entries{}
	}
	all := review.Entries{Added: l.added, Removed: l.removed, Loosened: []review.Loosening{}}
	for _, name := range l.removed {
		message := "Entry " + name + " was removed, so that prompt is no longer checked."
		all.Loosened = append(all.Loosened, review.Loosening{Kind: "entry", ID: name, Message: message, Prompt: name})
	}
	for _, result := range results {
		if result.Err != nil {
			continue
		}
		for _, loosening := range result.Result.Loosened {
			loosening.Prompt = result.Name
			all.Loosened = append(all.Loosened, loosening)
		}
	}
	return all
}

// sameSource tells an entry that was renamed.
func sameSource(a, b project.Entry) bool {
	if !a.RunsCode() && a.Files == nil {
		return a.Pack == b.Pack
	}
	return a.Builder == b.Builder && a.Worker == b.Worker && a.Exec == b.Exec &&
		slices.Equal(a.Run, b.Run) && slices.Equal(a.Files, b.Files)
}

// entryLoosenings covers what an entry runs and reads. What it adds to its pack's gate is reviewed with that.
func entryLoosenings(old, now project.Entry) (all []review.Loosening) {
	add := func(key, format string, args ...any) {
		message := "Entry " + now.Prompt + " " + fmt.Sprintf(format, args...) + "."
		all = append(all, review.Loosening{Kind: "entry", ID: key, Message: message})
	}
	if lost := uncovered(old.Files, now.Files, promptFiles); lost != nil {
		add("files", "no longer checks %s", text.List(lost))
	}
	switch lost := uncovered(old.Watch, now.Watch, matches); {
	case old.Run != nil && now.Run != nil && old.Watch == nil && now.Watch != nil:
		add("watch", "had the whole repository as its source files, and now has only %s", text.List(now.Watch))
	case lost != nil && (now.Run == nil || now.Watch != nil):
		add("watch", "no longer watches %s", text.List(lost))
	}
	if lost := uncovered(old.Tools, now.Tools, matches); lost != nil {
		add("tools", "no longer counts the tools in %s", text.List(lost))
	}
	for _, command := range lacking(old.Run, now.Run) {
		add("run", "no longer runs %q", command)
	}
	for _, set := range lacking(now.Sets, old.Sets) {
		add("set", "now pins %s, so its other options are not checked", set)
	}
	for _, name := range lacking(fixedParams(now), fixedParams(old)) {
		add("value", "now fixes the param %s, so its other values are not checked", name)
	}
	if old.Params == "" && now.Params != "" {
		add("params", "is now checked only with the values in %s", now.Params)
	}
	for _, path := range now.AllowWrite {
		if !slices.ContainsFunc(old.AllowWrite, func(dir string) bool { return holds(dir, path) }) {
			add("allow-write", "now lets its builder write to %s", path)
		}
	}
	if now.AllowNetwork && !old.AllowNetwork {
		add("allow-network", "now lets its builder open connections")
	}
	return all
}

// uncovered returns the files that are still there, and that only the old patterns find.
func uncovered(old, now []string, find func(pattern string) []string) []string {
	files := func(patterns []string) (all []string) {
		for _, pattern := range patterns {
			all = append(all, find(pattern)...)
		}
		return all
	}
	return slices.Compact(slices.Sorted(slices.Values(lacking(files(lacking(old, now)), files(now)))))
}

func promptFiles(pattern string) []string {
	found, _ := project.Expand([]string{pattern}) // it may find none by now
	return slices.DeleteFunc(found.Files, func(file string) bool { return matches(project.Literal(file)) == nil })
}

func matches(pattern string) []string {
	files, _ := doublestar.FilepathGlob(pattern, doublestar.WithNoFollow()) // a bad glob matches nothing
	return files
}

func fixedParams(entry project.Entry) (names []string) {
	for _, value := range entry.Values {
		name, _, _ := strings.Cut(value, "=")
		names = append(names, name)
	}
	return slices.Compact(names)
}

func holds(dir, path string) bool {
	dir, _ = filepath.Abs(dir) // the working directory is known by now
	path, _ = filepath.Abs(path)
	below, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(below)
}

// lacking returns those of all that others lacks.
func lacking(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(others, s) })
}
