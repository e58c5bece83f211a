package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding/unicode"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A userFile is a file of the user's, as it was when we read it.
type userFile struct {
	*text.File
	path string
	data []byte
}

func readUserFile(path string) (*userFile, error) {
	name, data, err := new(project.Stdin).ReadBytes(path)
	if err != nil {
		return nil, err
	}
	file, err := text.Decode(name, data)
	return &userFile{File: file, path: path, data: data}, err
}

// save writes the file whole or not at all, and not if somebody else has saved it since it was read.
// It keeps the file's encoding, its line ends, its mode and any symlink to it.
func (f *userFile) save(content string) error {
	data, err := f.encode(content)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	next, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	_, err = next.Write(data)
	if err := errors.Join(err, next.Chmod(info.Mode()), next.Sync(), next.Close()); err != nil {
		return err
	}
	if now, err := os.ReadFile(target); err != nil || !bytes.Equal(now, f.data) {
		return fmt.Errorf("%s changed while init ran, so init left it alone; run it again", f.Name)
	}
	return os.Rename(next.Name(), target)
}

var lineEnd = text.LazyRegexp(`\r\n?|\n`)

// encode gives each old line the end that it had, and each new one that of the first line.
func (f *userFile) encode(content string) ([]byte, error) {
	raw, err := text.DecodeRaw(f.Name, f.data)
	if err != nil {
		return nil, err
	}
	ends := append(lineEnd().FindAllString(raw, -1), "\n")
	var out strings.Builder
	if f.BOM {
		out.WriteString("\ufeff")
	}
	done, row := 0, 0
	last := udiff.Edit{Start: len(f.Text), End: len(f.Text)}
	for _, edit := range append(udiff.Lines(f.Text, content), last) {
		for line := range strings.Lines(f.Text[done:edit.Start]) {
			out.WriteString(strings.Replace(line, "\n", ends[row], 1))
			row += strings.Count(line, "\n")
		}
		out.WriteString(strings.ReplaceAll(edit.New, "\n", ends[0]))
		done, row = edit.End, row+strings.Count(f.Text[edit.Start:edit.End], "\n")
	}
	for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
		if bytes.HasPrefix(f.data, []byte(mark)) {
			return unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(out.String()))
		}
	}
	return []byte(out.String()), nil
}

// create fails if anything is at the path.
func create(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
