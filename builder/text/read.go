package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// MaxSize is the most bytes that a file or a rendered prompt may have.
const MaxSize = 16 << 20

// ErrTooLarge is wrapped by the error for input over a size limit.
var ErrTooLarge = errors.New("over the limit")

// ReadBytes reads a regular file, or a pipe that has a writer, up to MaxSize.
func ReadBytes(path string) ([]byte, error) {
	name := Relative(path)
	// Without O_NONBLOCK, opening a FIFO waits for a writer that may never come.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, named(name, err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, named(name, err)
	}
	isPipe := info.Mode()&fs.ModeNamedPipe != 0
	if !isPipe {
		if err := checkRegular(name, info, MaxSize); err != nil {
			return nil, err
		}
	} else if err := waitForData(f); err != nil {
		return nil, named(name, err)
	}
	data, err := ReadAll(name, f)
	if err == nil && isPipe && len(data) == 0 {
		return nil, fmt.Errorf("%s: is a pipe (FIFO) that nothing writes to", name)
	}
	return data, err
}

// ReadAll reads a stream up to MaxSize.
func ReadAll(name string, r io.Reader) ([]byte, error) { return readLimited(name, r, 0, MaxSize) }

// ReadFS reads and decodes a regular file of at most limit bytes. Errors and
// the result call it name.
func ReadFS(fsys fs.FS, path, name string, limit int) (*File, error) {
	info, err := fs.Stat(fsys, path)
	if err != nil {
		return nil, named(name, err)
	}
	if err := checkRegular(name, info, limit); err != nil {
		return nil, err
	}
	f, err := fsys.Open(path)
	if err != nil {
		return nil, named(name, err)
	}
	defer f.Close()
	data, err := readLimited(name, f, int(info.Size()), limit)
	if err != nil {
		return nil, err
	}
	return Decode(name, data)
}

// Relative returns a path as reports show it: from the working directory, with
// forward slashes.
func Relative(path string) string {
	if wd, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if rel, err := filepath.Rel(wd, path); err == nil {
			path = rel
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

func checkRegular(name string, info fs.FileInfo, limit int) error {
	switch {
	case info.IsDir():
		return fmt.Errorf("%s: is a folder, not a file", name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: is a pipe (FIFO), socket or device, not a regular file", name)
	case info.Size() > int64(limit):
		return tooLarge(name, limit)
	}
	return nil
}

func readLimited(name string, r io.Reader, expected, limit int) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, int64(limit)+1)); err != nil {
		return nil, named(name, err)
	}
	if data.Len() > limit {
		return nil, tooLarge(name, limit)
	}
	return data.Bytes(), nil
}

func tooLarge(name string, limit int) error {
	if limit%(1<<20) == 0 {
		return fmt.Errorf("%s: %w of %d MiB", name, ErrTooLarge, limit>>20)
	}
	return fmt.Errorf("%s: %w of %s bytes", name, ErrTooLarge, Number(limit))
}

// named puts the name that the user knows in place of the system's own.
func named(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
