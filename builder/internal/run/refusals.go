package run

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
)

// Unguarded says what the builder can do here that the user has not allowed, or "" if there is nothing.
func (r *Runner) Unguarded() string {
	if r.Guard == nil {
		return ""
	}
	return r.Guard.Gap()
}

// withRefusals adds to an answer what the guard has refused its run, and names that as the cause of a failure.
func (r *Runner) withRefusals(answer Answer, stderr string, failure error) (Answer, error) {
	if r.Guard == nil {
		return answer, failure
	}
	if thrown := asThrown(failure); thrown != nil {
		stderr = thrown.Message + "\n" + stderr
	}
	causes := r.Guard.Judge(answer.Attempts)
	if causes == nil {
		causes = r.Guard.Recognize(stderr)
	}
	for _, refusal := range append(causes, r.Guard.Judge(answer.AttemptsAtLoad)...) {
		answer.Refused = append(answer.Refused, guard.Refusal{What: r.asOriginal(refusal.What), Cure: r.asOriginal(refusal.Cure)})
	}
	if failure == nil || causes == nil {
		return answer, failure
	}
	// Only the refusal is wrapped, so that a pack which records the builder's own error does not pass over it.
	return answer, fmt.Errorf("%s\n%w", failure.Error(), &builder.ThrownError{Message: answer.Refused[0].String()})
}

// asOriginal takes out of a text the paths that differ from one run to the next.
func (r *Runner) asOriginal(s string) string {
	if r.Copy != "" {
		s = strings.ReplaceAll(s, r.Copy, r.Original)
	}
	if r.Guard != nil {
		s = strings.ReplaceAll(s, r.Guard.Scratch(), os.TempDir())
	}
	return s
}

func asThrown(err error) *builder.ThrownError {
	thrown, _ := errors.AsType[*builder.ThrownError](err)
	return thrown
}
