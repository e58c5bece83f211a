package sweep

import (
	"cmp"
	"context"
	"fmt"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A plan says which variants to run, by asking a store for them.
type plan func(context.Context, *store) error

// everyVariant is the plan of a full sweep. It refuses too many runs before the first.
func everyVariant(ctx context.Context, st *store) error {
	can := st.source.Can()
	for set := range st.space.settings(st.dimensions) {
		if err := cmp.Or(st.ask(set), ctx.Err()); err != nil {
			return err
		}
		if can.RunCode && (len(st.runs) > can.MaxRuns || st.space.size(st.dimensions) > enumerable) {
			return fmt.Errorf("the sweep is over the limit of %s distinct runs of %s; narrow it with --set TOGGLE=OPTION", text.Number(can.MaxRuns), can.Label)
		}
	}
	st.complete = true
	return st.fetch(ctx)
}
