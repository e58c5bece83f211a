package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnUnseenPassageIsQuotedByItsFirstWords(t *testing.T) {
	assert.Equal(t, "Offer a free service.", Unseen{Text: "…\nOffer a free service.\nThen say goodbye."}.Excerpt())
}
