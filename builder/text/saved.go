package text

import (
	"sort"
	"unicode/utf8"
)

// A savedForm is what decoding has taken from a file.
type savedForm struct {
	isUTF16 bool
	// crlfs are the offsets in the decoded text of the newlines that were saved as CRLF.
	crlfs []int
}

func savedFormOf(data []byte, body string) savedForm {
	form := savedForm{isUTF16: !utf8.Valid(data)}
	for at := range Occurrences(body, "\r\n") {
		form.crlfs = append(form.crlfs, at-len(form.crlfs))
	}
	return form
}

// savedSize returns how many bytes a range of the text takes on disk.
func (f *File) savedSize(start, end int) int {
	returns := sort.SearchInts(f.saved.crlfs, end) - sort.SearchInts(f.saved.crlfs, start)
	if f.saved.isUTF16 {
		return 2 * (UTF16(f.Text[start:end]) + returns)
	}
	return end - start + returns
}

// SavedMargins returns the bytes on disk that are no part of the Content: a byte order mark and the final newline.
func (f *File) SavedMargins() int {
	size := f.savedSize(len(f.Content()), len(f.Text))
	switch {
	case f.saved.isUTF16:
		return size + 2
	case f.BOM:
		return size + len(bom)
	}
	return size
}

// SavedSize returns the bytes of a text, with what is copied from a file as it is saved there.
func (t Traced) SavedSize() int {
	size := len(t.Text)
	for _, span := range t.Spans {
		if from, length := span.From, span.End-span.Start; span.Copied && from.File != nil {
			size += from.File.savedSize(from.Offset, from.Offset+length) - length
		}
	}
	return size
}
