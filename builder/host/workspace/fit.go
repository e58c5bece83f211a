package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/remoteclaw/promptscope/builder/text"
)

// stopBelow is how little of the total may be left before loading stops.
const stopBelow = 64

// A Cut is the part of a file that is not in the prompt.
type Cut struct {
	// Start and End are its byte range in the file, and Size its size.
	Start, End, Size int
	// ByTotal means that the total did it, not the file's own limit.
	ByTotal bool
	// Limit is the one that did it.
	Limit int
}

// Fit decides what of each file goes into the prompt. It is a pure function.
func Fit(files []File, settings Settings) []File {
	files = slices.Clone(files)
	left := settings.MaxTotalChars
	for i := range files {
		f := &files[i]
		content := strings.TrimRightFunc(f.Source.Text, unicode.IsSpace)
		f.Raw = text.UTF16(content)
		own := cmp.Or(settings.FileChars[f.Name], settings.MaxFileChars)
		switch limit := min(own, left); {
		case left < stopBelow && content != "":
			f.Cut = &Cut{End: len(content), Size: f.Raw, ByTotal: true, Limit: settings.MaxTotalChars}
		case left < stopBelow:
		case f.Missing:
			var w text.Writer
			w.AddFrom(text.Head("["+f.Name+" is missing]", left, text.UTF16), f.Source.At(0))
			f.Injected = w.Traced()
		case f.Raw > limit:
			f.cut(content, limit, left, settings)
			f.Cut.Limit = own
			if limit < own {
				f.Cut.ByTotal, f.Cut.Limit = true, settings.MaxTotalChars
			}
		case content != "":
			f.Injected = f.Source.Excerpt(0, len(content))
		}
		left -= text.UTF16(f.Injected.Text)
	}
	return files
}

// cut keeps the head and the tail of a file around a marker.
func (f *File) cut(content string, limit, left int, settings Settings) {
	headPercent, tailPercent := settings.Kept()
	marker := func(kept int) string {
		return fmt.Sprintf("\n[%s truncated: kept %d of %d chars]\n", f.Name, kept, f.Raw)
	}
	// The marker counts too, and the total is never exceeded.
	room := max(0, left-text.UTF16(marker(limit)))
	headSize := min(limit*headPercent/100, room)
	head := text.Head(content, headSize, text.UTF16)
	tail := tailOf(content[len(head):], min(limit*tailPercent/100, room-headSize))
	kept := text.UTF16(head) + text.UTF16(tail)
	f.Cut = &Cut{Start: len(head), End: len(content) - len(tail), Size: f.Raw - kept}

	var w text.Writer
	w.Add(f.Source.Excerpt(0, f.Cut.Start))
	w.AddFrom(text.Head(marker(kept), left, text.UTF16), f.Source.At(f.Cut.Start))
	w.Add(f.Source.Excerpt(f.Cut.End, len(content)))
	f.Injected = w.Traced()
}

// tailOf returns the longest end of s within a size that splits no character.
func tailOf(s string, size int) string {
	// No unit takes more than three bytes, and a line starts a new character.
	s = s[strings.LastIndexByte(s[:max(0, len(s)-3*size)], '\n')+1:]
	for excess, state := text.UTF16(s)-size, -1; excess > 0; {
		var cluster string
		cluster, s, _, state = uniseg.FirstGraphemeClusterInString(s, state)
		excess -= text.UTF16(cluster)
	}
	return s
}
