package project

import (
	"io"

	"github.com/remoteclaw/promptscope/builder/text"
)

// Stdin reads the files that flags name, of which "-" is a stream. It keeps what
// the stream held, so that the previewer can load its input again.
type Stdin struct {
	Stream io.Reader
	data   []byte
}

// ReadBytes reads a file, or the stream for "-". It also returns the name to show.
func (s *Stdin) ReadBytes(path string) (name string, data []byte, err error) {
	if path != "-" {
		data, err = text.ReadBytes(path)
		return text.Relative(path), data, err
	}
	if s.data == nil {
		s.data, err = text.ReadAll("<stdin>", s.Stream)
	}
	return "<stdin>", s.data, err
}

// ReadText is ReadBytes, decoded.
func (s *Stdin) ReadText(path string) (*text.File, error) {
	name, data, err := s.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return text.Decode(name, data)
}

func parseFile[T any](p *Project, path string, parse func(*text.File) (T, error)) (parsed T, err error) {
	file, err := p.Stdin.ReadText(path)
	if err != nil {
		return parsed, err
	}
	return parse(file)
}
