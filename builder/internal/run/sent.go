package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/request"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/internal/standin"
	"github.com/remoteclaw/promptscope/builder/text"
)

// noPrompt ends the error for a result that is none. Our own workers use these words too.
const noPrompt = ", which is no prompt"

// withSent makes a call's answer the largest of what it has returned and of the requests that it has sent.
// calledModel says whether its process had ever done so when the call ended.
func (r *Runner) withSent(answer Answer, server *standin.Server, calledModel bool, failure error) (Answer, error) {
	answer.Attempts = withoutStandIn(answer.Attempts, server)
	answer.AttemptsAtLoad = withoutStandIn(answer.AttemptsAtLoad, server)
	if failure == nil {
		answer.Output = restored(answer.Output, server)
	}
	if !calledModel {
		return answer, explainSilence(failure, server)
	}
	sent, size, err := r.largestSent(server)
	if err != nil {
		return answer, err
	}
	returned := 0
	if failure == nil {
		returned, failure = sizeOfReturned(answer.Output)
	}
	switch {
	case sent == nil || failure != nil && asThrown(failure) == nil:
		return answer, explainSilence(failure, server)
	case returned > size:
		answer.Origin = builder.ReturnedOverSent
	default:
		answer.Output, answer.Origin, answer.HalfPair, answer.Repeats = sent, builder.Sent, false, false
	}
	return answer, nil
}

func withoutStandIn(attempts []guard.Attempt, server *standin.Server) []guard.Attempt {
	return slices.DeleteFunc(attempts, func(a guard.Attempt) bool {
		return a.Connect == fmt.Sprintf("127.0.0.1:%d", server.Port())
	})
}

func restored(output *text.File, server *standin.Server) *text.File {
	if own := server.Restore(output.Text); own != output.Text {
		return text.NewOutput(output.Name, own)
	}
	return output
}

// largestSent returns nil if no request holds a prompt. The order of their arrival changes nothing.
func (r *Runner) largestSent(server *standin.Server) (largest *text.File, size int, err error) {
	all, err := server.Take()
	if err != nil {
		return nil, 0, fmt.Errorf("at the stand-in provider, %w", err)
	}
	for _, sent := range all {
		body := text.NewOutput(r.outputName(), string(request.WithModel(sent.Body, sent.Model)))
		read, err := builder.Sent.Read(body)
		if err != nil {
			return nil, 0, err
		}
		if read != nil && (largest == nil || read.Size() > size || read.Size() == size && body.Text < largest.Text) {
			largest, size = body, read.Size()
		}
	}
	return largest, size, nil
}

// sizeOfReturned is for a builder that has called the model, and so may hand on what that has said.
func sizeOfReturned(output *text.File) (int, error) {
	read, err := request.Parse(output)
	switch {
	case err != nil:
		return 0, err
	case read != nil:
		return read.Size(), nil
	case standin.IsReply(output.Text):
		return 0, &builder.ThrownError{Message: "it returned the model's reply" + noPrompt}
	}
	return text.Chars(output.Content()), nil
}

// explainSilence says what to do about a builder that has neither returned a prompt nor sent one.
func explainSilence(failure error, server *standin.Server) error {
	thrown := asThrown(failure)
	if thrown == nil || !strings.HasSuffix(thrown.Message, noPrompt) {
		return failure
	}
	lines := []string{thrown.Message + ", and no request arrived at the stand-in provider"}
	if strays := server.Strays(); strays != nil {
		lines = append(lines, "it has no answer for "+strings.Join(strays, ", "))
	}
	lines = append(lines,
		"if the client is a mock, or its URL is written in the code, give it $PROMPTSCOPE_URL as its base URL",
		"if only the whole program sends the request, use --run CMD")
	return &builder.ThrownError{Message: strings.Join(lines, "\n")}
}
