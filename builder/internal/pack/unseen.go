package pack

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// UnseenName is the file beside the manifest that lists the passages which init could not reach.
const UnseenName = "unseen.txt"

const (
	unseenOpening = "# promptscope unseen list, version "
	unseenVersion = "1"
	unseenCure    = "init --update writes the list again"
)

// An UnseenEntry names a passage by its file and the hash of its text, so that it survives a move within the file.
type UnseenEntry struct{ File, Hash string }

// inProject names a file from the top of its project, wherever the command runs.
func inProject(file string) string {
	file = paths.Real(file)
	relative, _ := paths.Within(paths.Project(file), file) // a project holds its files
	return asListed(relative)
}

func asListed(file string) string { return evenlySpaced(text.Inline(filepath.ToSlash(file))) }

func evenlySpaced(s string) string { return strings.Join(strings.Fields(s), " ") }

// An UnseenList is a pack's unseen.txt. The zero list is that of a pack with none.
type UnseenList struct {
	// File is nil unless the pack has a list.
	File    *text.File
	Entries []UnseenEntry
	// Fault, such as a merge conflict, stops lint and nothing else, so that init --update can mend it.
	Fault error

	filesOf map[string][]string
}

// Has reports whether a passage is listed. An entry has the end of its file's path.
func (u UnseenList) Has(file, hash string) bool {
	return slices.ContainsFunc(u.filesOf[hash], func(listed string) bool {
		return strings.HasSuffix(asListed(paths.Real(file)), "/"+listed)
	})
}

// FormatUnseen returns the text of a list. Its files are named as reports name them.
func FormatUnseen(entries []UnseenEntry) string {
	var lines []string
	for _, entry := range entries {
		lines = append(lines, inProject(entry.File)+" "+entry.Hash+"\n")
	}
	slices.Sort(lines)
	return unseenOpening + unseenVersion + "\n" + strings.Join(slices.Compact(lines), "")
}

var (
	unseenLine   = text.LazyRegexp(`^(.+) ([0-9a-f]{12})$`)
	conflictMark = text.LazyRegexp(`^(<{7}|={7}|>{7}|\|{7})( |$)`)
)

// unseen takes no file for the list that lacks its opening, since a pack may be older than the name.
func (l *loader) unseen() {
	file, err := text.ReadFS(l.fsys, UnseenName, path.Join(l.pack.Name, UnseenName), text.MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && l.files[UnseenName] == nil {
		l.pack.Unseen.Fault = err
	}
	if err != nil || evenlySpaced(file.Text) != "" && !strings.Contains(evenlySpaced(file.Text), unseenOpening) {
		return
	}
	list := UnseenList{File: file, filesOf: map[string][]string{}}
	for line := range text.Lines(file.Text) {
		words, at := evenlySpaced(line.Text), file.At(line.Start)
		version, isOpening := strings.CutPrefix(words, unseenOpening)
		switch entry := unseenLine().FindStringSubmatch(words); {
		case isOpening && version != unseenVersion:
			l.Fail(at, "version %q is not supported; this promptscope reads version %s", version, unseenVersion)
		case isOpening || words == "":
		case conflictMark().MatchString(words):
			list.Fault = cmp.Or[error](list.Fault, at.Errorf("this is a merge conflict; %s", unseenCure))
		case entry == nil:
			list.Fault = cmp.Or[error](list.Fault, at.Errorf("a line must be a file and a hash; %s", unseenCure))
		default:
			list.Entries = append(list.Entries, UnseenEntry{entry[1], entry[2]})
			list.filesOf[entry[2]] = append(list.filesOf[entry[2]], entry[1])
		}
	}
	l.pack.Unseen, l.pack.Files = list, append(l.pack.Files, file)
}
