package standin

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// The bounds on what arrives between two calls of Take.
const (
	maxRequests  = 10_000
	maxKeptBytes = 512 << 20
)

// maxStrays is as many unknown paths as a message can show.
const maxStrays = 8

// Sent is a request that holds a prompt.
type Sent struct {
	Body []byte
	// Model is set where the model's name is in the path.
	Model string
}

type sentKey struct {
	sum   [sha256.Size]byte
	model string
}

// An inbox keeps what a Server is sent.
type inbox struct {
	mu     sync.Mutex
	total  int
	strays []string

	// These are since the last Take.
	sent     []Sent
	seen     map[sentKey]bool
	requests int
	bytes    int
	fault    error
	overflow error
	full     chan struct{}
}

func (in *inbox) reset() {
	in.sent, in.seen, in.requests, in.bytes, in.fault = nil, map[sentKey]bool{}, 0, 0, nil
	if in.full == nil || in.overflow != nil {
		in.full, in.overflow = make(chan struct{}), nil
	}
}

// Count is the number of requests with a prompt since Start, repeats included.
func (in *inbox) Count() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.total
}

// Full is closed once more than 10,000 requests, or 512 MiB of distinct ones, have arrived since the last Take.
func (in *inbox) Full() <-chan struct{} {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.full
}

// Take returns the distinct requests that arrived since the last call, and the first fault among them.
func (in *inbox) Take() (bodies []Sent, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	defer in.reset()
	return in.sent, cmp.Or(in.fault, in.overflow)
}

// Strays has the method and the path of the first few requests that it had no answer for, sorted.
func (in *inbox) Strays() []string {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Sorted(slices.Values(in.strays))
}

func (in *inbox) noteStray(asked string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.strays) < maxStrays && !slices.Contains(in.strays, asked) {
		in.strays = append(in.strays, asked)
	}
}

func (in *inbox) keep(sent Sent) error {
	key := sentKey{sha256.Sum256(sent.Body), sent.Model}
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.seen[key] {
		in.bytes += len(sent.Body)
	}
	if in.count(); in.overflow == nil && !in.seen[key] {
		in.seen[key] = true
		in.sent = append(in.sent, sent)
	}
	return in.overflow
}

// fail notes a request that can't be kept, and returns why.
func (in *inbox) fail(fault error) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.fault = cmp.Or(in.fault, in.overflow, fault)
	in.count()
	return fault
}

func (in *inbox) count() {
	in.total++
	in.requests++
	switch {
	case in.overflow != nil:
		return
	case in.requests > maxRequests:
		in.overflow = errors.New("more than 10,000 requests arrived")
	case in.bytes > maxKeptBytes:
		in.overflow = fmt.Errorf("more than %d MiB of requests arrived", maxKeptBytes>>20)
	default:
		return
	}
	close(in.full)
}
