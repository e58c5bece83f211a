package builder

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/pack"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/split"
	"github.com/remoteclaw/promptscope/builder/text"
)

// RequestToggle is the toggle whose options are the requests of a batch, a log or a command, the largest first.
const RequestToggle = pack.RequestToggle

// requests are the distinct requests that a source has in place of params.
type requests struct {
	all []*request.Request
	// file is the one that was read for them, and err why it could not be.
	file *text.File
	err  error
	// sent counts those that a command has sent, the same ones too.
	sent int
}

// sentName stands for the requests of a command, where their text is in no source file.
const sentName = "<run>"

// WithSent returns the source whose prompts are the distinct requests among so many that a command has sent.
func (s Source) WithSent(distinct []*request.Request, count int) Source {
	return s.withRequests(requests{all: distinct, sent: count})
}

// WithSentOf returns the source with the requests and the source files of another, so that its command need not run again.
func (s Source) WithSentOf(other Source) Source {
	if s.File == nil && s.requests != nil && other.requests != nil {
		s.requests, s.Files = other.requests, other.Files
	}
	return s.Ready()
}

// Sent returns how many requests the source's command has sent, and how many of them are distinct.
func (s Source) Sent() (count, distinct int) {
	if s.requests == nil || s.File != nil {
		return 0, 0
	}
	return s.requests.sent, len(s.requests.all)
}

// fromSent splits one of a command's requests.
func (s Source) fromSent(v Variant) (*Prompt, error) {
	if s.requests.all == nil {
		return nil, errors.New("no request has arrived")
	}
	picked, err := s.requests.pick(v)
	if err != nil {
		return nil, err
	}
	prompt := s.promptOf(picked, &text.File{Name: sentName})
	if err := prompt.ensureNotEmpty(sentName); err != nil {
		return nil, err
	}
	return prompt, s.addOmitted(prompt, v)
}

// withRequests makes each request a variant.
func (s Source) withRequests(set requests) Source {
	sizes := make(map[*request.Request]int, len(set.all))
	for _, r := range set.all {
		sizes[r] = r.Size()
	}
	slices.SortStableFunc(set.all, func(a, b *request.Request) int {
		return cmp.Or(
			sizes[b]-sizes[a],
			strings.Compare(a.System.Text, b.System.Text),
			slices.CompareFunc(a.Tools, b.Tools, compareTools),
		)
	})
	s.requests, s.Pack = &set, s.Pack.WithRequests(set.options())
	return s
}

// options counts those of the toggle. A file of one request has none, so that it reads as any other file does.
func (r *requests) options() int {
	if r.file != nil && len(r.all) == 1 {
		return 0
	}
	return len(r.all)
}

func compareTools(a, b Tool) int { return strings.Compare(a.Definition, b.Definition) }

// pick returns the request of a variant.
func (r *requests) pick(v Variant) (*request.Request, error) {
	number, err := strconv.Atoi(cmp.Or(v[RequestToggle], "1"))
	if err != nil || number < 1 || number > len(r.all) {
		return nil, errors.New("there is no request " + v[RequestToggle] + " among " + text.Number(len(r.all)))
	}
	return r.all[number-1], nil
}

// promptOf splits a request. One that a run has sent is placed in files of its own, since
// lines of the system text say more than columns of one line of JSON.
func (s Source) promptOf(r *request.Request, output *text.File) *Prompt {
	prompt := &Prompt{Text: r.System.Text, Tools: slices.Clone(r.Tools), Request: true, Envelope: r.Envelope}
	system := r.System
	if output != nil {
		system = text.NewOutput(output.Name, system.Text).Excerpt(0, len(system.Text))
		for i := range prompt.Tools {
			tool := &prompt.Tools[i]
			own := text.NewOutput(strings.TrimSuffix(output.Name, ">")+" "+tool.ID()+">", tool.Strings.Text)
			tool.Strings, tool.At = own.Excerpt(0, len(own.Text)), own.At(0)
			tool.Description = own.Excerpt(0, len(tool.Description.Text))
		}
	}
	prompt.Sections = s.splitter().Sections(system)
	return prompt
}

func (s Source) splitter() *split.Splitter {
	return split.New(s.Pack, s.Secrets(), s.splitting)
}
