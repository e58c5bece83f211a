package run

import (
	"bufio"
	"bytes"
	"os"
	"strings"
	"sync"
)

const stderrKept = 8 << 10

// A tailBuffer keeps the end of what is written. It may be read meanwhile.
type tailBuffer struct {
	mu   sync.Mutex
	data []byte
	// unread is how much of the end has come since news was called.
	unread int
}

func (b *tailBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.data, b.unread = append(b.data, p...), b.unread+len(p)
	if extra := len(b.data) - stderrKept; extra > 0 {
		b.data = append(b.data[:0], b.data[extra:]...)
	}
	return len(p), nil
}

// news returns what was written since it was last called.
func (b *tailBuffer) news() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	news := b.data[max(0, len(b.data)-b.unread):]
	b.unread = 0
	return strings.ToValidUTF8(string(news), "\ufffd")
}

func (b *tailBuffer) quoted() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	said := strings.TrimSpace(strings.ToValidUTF8(string(b.data), "\ufffd"))
	if said == "" {
		return ""
	}
	return "\n  | " + strings.ReplaceAll(strings.ReplaceAll(said, "\r\n", "\n"), "\n", "\n  | ")
}

// A stderrPipe is the stderr of a worker. An answer comes by another pipe and may overtake what
// was said before it, so catchUp sends a line of our own through this one, and waits for it.
type stderrPipe struct {
	tailBuffer
	writer   *os.File
	turn     sync.Mutex
	caughtUp chan struct{}
}

const catchUpLine = marker + "\n"

func newStderrPipe() (*stderrPipe, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &stderrPipe{writer: writer, caughtUp: make(chan struct{})}
	go p.read(reader)
	return p, nil
}

func (p *stderrPipe) read(pipe *os.File) {
	defer pipe.Close()
	defer close(p.caughtUp)
	lines := bufio.NewReader(pipe)
	for {
		line, err := lines.ReadSlice('\n')
		if string(line) == catchUpLine {
			p.dropLineBreak()
			p.caughtUp <- struct{}{}
			continue
		}
		if _, _ = p.Write(line); len(line) == 0 && err != nil {
			return
		}
	}
}

// dropLineBreak takes back the one that catchUp has put ahead of its line.
func (p *stderrPipe) dropLineBreak() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.data, p.unread = bytes.TrimSuffix(p.data, []byte("\n")), max(0, p.unread-1)
}

// catchUp returns once all that the worker has written so far is read.
func (p *stderrPipe) catchUp() {
	p.turn.Lock()
	defer p.turn.Unlock()
	if _, err := p.writer.WriteString("\n" + catchUpLine); err == nil {
		<-p.caughtUp
	}
}

func (p *stderrPipe) close() {
	p.catchUp()
	_ = p.writer.Close()
}
