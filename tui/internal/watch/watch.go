// Package watch tells when files that match globs change. It watches folders, so
// it sees new files, and editors that save by rename.
package watch

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/fsnotify/fsnotify"

	"github.com/remoteclaw/promptscope/builder/project"
)

const (
	// settle lets an editor finish a save that takes several steps.
	settle     = 40 * time.Millisecond
	maxFolders = 4096
)

// A Watcher watches a set of globs.
type Watcher struct {
	// Changed gets one value for a burst of changes.
	Changed chan struct{}

	events *fsnotify.Watcher
	mu     sync.Mutex
	globs  []string
}

// New starts a Watcher with no globs.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{Changed: make(chan struct{}, 1), events: events}
	go w.listen()
	return w, nil
}

// Close stops the Watcher.
func (w *Watcher) Close() error { return w.events.Close() }

// Set replaces the globs. It reports whether that began to watch a new folder, in
// which a change may just have been missed.
func (w *Watcher) Set(globs []string) (grew bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.globs = nil
	folders := map[string]bool{}
	for _, glob := range globs {
		if !filepath.IsAbs(filepath.FromSlash(glob)) {
			glob = path.Join(project.Literal("."), filepath.ToSlash(glob))
		}
		w.globs = append(w.globs, glob)
		base, rest := doublestar.SplitPattern(glob)
		base = filepath.FromSlash(base)
		collect(folders, base, rest)
		// The folder itself may be missing now, or be replaced later.
		for parent := filepath.Dir(base); !isFolder(base) && parent != base; parent = filepath.Dir(base) {
			base = parent
		}
		folders[base], folders[filepath.Dir(base)] = true, true
	}
	for _, folder := range w.events.WatchList() {
		if !folders[folder] {
			_ = w.events.Remove(folder) // it may be gone already
		}
	}
	before := len(w.events.WatchList())
	for folder := range folders {
		_ = w.events.Add(folder) // one that cannot be read holds nothing to reload
	}
	return len(w.events.WatchList()) > before
}

// collect adds the folders from dir down in which the rest of a glob could match.
func collect(folders map[string]bool, dir, rest string) {
	folders[dir] = true
	first, below, hasMore := strings.Cut(rest, "/")
	if first == "**" {
		below = rest
	} else if !hasMore {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		// "**" follows no symlink, so that a loop ends.
		enter := first == "**" && entry.IsDir() && name != "node_modules" && name[0] != '.' ||
			first != "**" && (strings.Contains(first, "{") || doublestar.MatchUnvalidated(first, name)) && isFolder(filepath.Join(dir, name))
		if enter && len(folders) < maxFolders {
			collect(folders, filepath.Join(dir, name), below)
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (w *Watcher) listen() {
	notify := time.AfterFunc(time.Hour, func() {
		select {
		case w.Changed <- struct{}{}:
		default:
		}
	})
	notify.Stop()
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && w.concerns(filepath.ToSlash(event.Name)) {
				notify.Reset(settle)
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			notify.Reset(settle) // events were lost
		}
	}
}

// concerns reports whether a path matches a glob, or is a folder on the way to one.
func (w *Watcher) concerns(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	mayBeFolder := isFolder(name) || slices.Contains(w.events.WatchList(), filepath.FromSlash(name))
	for _, glob := range w.globs {
		if doublestar.MatchUnvalidated(glob, name) {
			return true
		}
		for parent := path.Dir(glob); mayBeFolder && parent != path.Dir(parent); parent = path.Dir(parent) {
			if doublestar.MatchUnvalidated(parent, name) {
				return true
			}
		}
	}
	return false
}
