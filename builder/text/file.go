package text

import (
	"fmt"
	"sort"
	"strings"
	"sync"
)

// A File is decoded text with LF line ends.
type File struct {
	// Name is the path to show. Text that is not on disk has a name in angle
	// brackets, such as "<stdin>".
	Name string
	Text string
	// BOM reports that the file began with a byte order mark.
	BOM bool
	// Private marks JSON that holds a conversation. A report quotes no more of it than
	// the string at fault.
	Private bool
	// IsOutput means that a run of the user's code has made it, so that its lines are nobody's to edit.
	IsOutput bool

	saved savedForm

	indexOnce  sync.Once
	lineStarts []int
}

// NewOutput returns the file for some text that a run has made.
func NewOutput(name, text string) *File { return &File{Name: name, Text: text, IsOutput: true} }

// OnDisk reports whether a file name is a real path.
func OnDisk(name string) bool { return name != "" && !strings.HasPrefix(name, "<") }

// Content is the text without one final newline, which is never counted.
func (f *File) Content() string { return strings.TrimSuffix(f.Text, "\n") }

// InOutput reports whether a place is in what a run has made, and so in no source file.
func (p Place) InOutput() bool { return p.File != nil && p.File.IsOutput }

// At returns the place of a byte offset.
func (f *File) At(offset int) Place { return Place{f, max(0, min(offset, len(f.Text)))} }

// AtLine returns the start of a line, counted from 1 and clamped to the file.
func (f *File) AtLine(line int) Place {
	starts := f.index()
	return Place{f, starts[max(0, min(line, len(starts))-1)]}
}

func (f *File) index() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = append(make([]int, 0, strings.Count(f.Text, "\n")+1), 0)
		offset := 0
		for line := range strings.Lines(f.Text) {
			offset += len(line)
			if offset < len(f.Text) {
				f.lineStarts = append(f.lineStarts, offset)
			}
		}
	})
	return f.lineStarts
}

// A Place is a byte offset in a file. The zero Place is nowhere.
type Place struct {
	File   *File
	Offset int
}

// Line counts from 1; it is 0 for the zero Place.
func (p Place) Line() int {
	if p.File == nil {
		return 0
	}
	return sort.SearchInts(p.File.index(), p.Offset+1)
}

// Column counts code points from 1; it is 0 for the zero Place.
func (p Place) Column() int {
	if p.File == nil {
		return 0
	}
	start, _ := p.LineBounds()
	return Chars(p.File.Text[start:p.Offset]) + 1
}

// LineBounds returns the byte range of the place's line, without its newline.
func (p Place) LineBounds() (start, end int) {
	starts, line := p.File.index(), p.Line()
	if line < len(starts) {
		return starts[line-1], starts[line] - 1
	}
	return starts[line-1], len(p.File.Content())
}

// String returns "file:line:column".
func (p Place) String() string {
	if p.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line(), p.Column())
}

// Errorf returns an *Error at this place.
func (p Place) Errorf(format string, args ...any) error {
	return &Error{At: p, Cause: fmt.Sprintf(format, args...)}
}

// An Error is a fault in the input, with its place if it has one.
type Error struct {
	At    Place
	Cause string
}

func (e *Error) Error() string {
	if e.At.File == nil {
		return e.Cause
	}
	return e.At.String() + ": " + e.Cause
}
