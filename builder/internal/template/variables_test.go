package template

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/text"
)

func TestATemplateMayDeclareAThousandVariables(t *testing.T) {
	atTheLimit := strings.Repeat("{{$a := \"}}\"}}{{$a}} costs $5, or $b := 6\n", maxVariables)
	_, err := Parse(&text.File{Name: "a.md", Text: atTheLimit}, nil)
	require.NoError(t, err)

	_, err = Parse(&text.File{Name: "a.md", Text: atTheLimit + "{{ $b:=1 }}"}, nil)
	require.EqualError(t, err, "a.md:1001:1: over the limit of 1,000 variables in one template")
}
