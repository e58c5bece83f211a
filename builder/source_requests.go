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

// RequestToggle is the toggle whose options are the requests of a batch or a log, the largest first.
const RequestToggle = pack.RequestToggle

// requests are the distinct requests that a source has in place of params.
type requests struct {
	all []*request.Request
	// file is the one that was read for them, and err why it could not be.
	file *text.File
	err  error
}

// withRequests makes each request a variant.
func (s Source) withRequests(set requests) Source {
	slices.SortStableFunc(set.all, func(a, b *request.Request) int {
		return cmp.Or(
			b.Size()-a.Size(),
			strings.Compare(a.System.Text, b.System.Text),
			slices.CompareFunc(a.Tools, b.Tools, compareTools),
		)
	})
	options := len(set.all)
	if options == 1 {
		options = 0 // there is nothing to choose
	}
	s.requests, s.Pack = &set, s.Pack.WithRequests(options)
	return s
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
	splitter := split.New(s.Pack, s.Secrets())
	splitter.Memo = s.markdown
	return splitter
}
