package environ

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatLoadsCodeOrIsTheStandInsIsRefusedInAnyCase(t *testing.T) {
	names := strings.Fields(`PATH NODE_OPTIONS NODE_PATH PYTHONPATH PYTHONWARNINGS BASH_ENV LD_PRELOAD LD_AUDIT
		DYLD_INSERT_LIBRARIES TMPDIR HOME GIT_SSH GOFLAGS GOTOOLCHAIN GOCACHEPROG RUBYOPT PERL5OPT JAVA_TOOL_OPTIONS
		_JAVA_OPTIONS CLASSPATH BUN_INSTALL npm_config_script_shell HTTPS_PROXY RUSTC_WRAPPER DJANGO_SETTINGS_MODULE
		PS4 PROMPTSCOPE_PARAMS BASH_FUNC_ls%% A=B 1A`)
	for _, name := range append(names, OfStandIn()...) {
		assert.NotEmpty(t, Refusal(name), name)
		assert.NotEmpty(t, Refusal(strings.ToLower(name)), name)
	}
}

func TestAnApplicationsOwnSettingsAreNot(t *testing.T) {
	for name := range strings.FieldsSeq(`STAGE ENV NODE_ENV APP_ENV GOAL GOOGLE_SEARCH FEATURE_FLAGS OPENAI_MODEL TZ LANG region`) {
		assert.Empty(t, Refusal(name), name)
	}
}

func TestChangesSetAndUnset(t *testing.T) {
	changes := Changes{"STAGE": new("prod"), "QUIET": nil, "NOTE": new("")}
	assert.Equal(t, []string{"STAGED=1", "NOTE=", "STAGE=prod"}, changes.Apply([]string{"STAGE=dev", "STAGED=1", "QUIET=1"}))
	assert.NotEqual(t, Changes{"A": nil}.String(), Changes{"A": new("")}.String())
}
