package wide

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnEscapeIsDecodedUnlessItIsInARegularExpression(t *testing.T) {
	const written = `s.replace(/[\u200b-\u200d]/g, "Be\u200b kind.")`
	assert.Equal(t, "s.replace(/[-]/g, \"Be\u200b kind.\")", flatten(written, false))
	assert.Equal(t, "s.replace(/[\u200b-\u200d]/g, \"Be\u200b kind.\")", flatten(written, true))
}
