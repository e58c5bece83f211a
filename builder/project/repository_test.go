package project

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheRepositorysSchemaHasEveryKey(t *testing.T) {
	var schema struct {
		Definitions struct {
			Prompt struct{ Properties map[string]any }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(RepositorySchema), &schema))
	assert.ElementsMatch(t, entryKeys(), slices.Collect(maps.Keys(schema.Definitions.Prompt.Properties)))
}
