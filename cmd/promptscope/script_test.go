package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/remoteclaw/promptscope/builder/project"
)

// top is that of the checkout.
const top = "../.."

// programs are on the PATH of every test.
var programs = map[string]func(){"promptscope": main}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

var isGuarded = sync.OnceValue(func() bool {
	gap, err := new(project.Project).Unguarded()
	return gap == "" && err == nil
})

// sdksVariable names the folder that .ci/sdks prints.
const sdksVariable = "PROMPTSCOPE_TEST_SDKS"

func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../../testdata")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "scripts"), RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv(sdksVariable, os.Getenv(sdksVariable))
			for _, name := range []string{"GOCACHE", "GOMODCACHE", "PYENV_ROOT"} { // a script has no home folder
				env.Setenv(name, cmp.Or(os.Getenv(name), strings.TrimSpace(goTool(t, "env", name))))
			}
			return nil
		},
		Condition: func(condition string) (bool, error) {
			switch condition {
			case "guarded":
				return isGuarded(), nil
			case "sdks":
				return os.Getenv(sdksVariable) != "", nil
			}
			return false, errors.New("unknown condition " + condition)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "append": appendText, "json": jsonField, "commit": commit},
	})
}

// exits CODE PROGRAM ARGS... runs a program that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

// append FILE TEXT [TIMES] adds to the end of a file.
func appendText(ts *testscript.TestScript, _ bool, args []string) {
	times := 1
	if len(args) > 2 {
		times, _ = strconv.Atoi(args[2])
	}
	content, _ := os.ReadFile(ts.MkAbs(args[0])) // it may be new
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(string(content)+strings.Repeat(args[1], times)), 0o600))
}

// json PATH VARIABLE keeps a field of the last stdout, such as budgets.0.worst.
func jsonField(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], ".") {
		if i, err := strconv.Atoi(step); err == nil {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[step]
		}
	}
	ts.Setenv(args[1], fmt.Sprint(value))
}

// commit commits all that is in the working directory, to a new repository if need be.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	for _, args := range []string{"init -q -b main", "add -A", "-c user.name=t -c user.email=t@example.com commit -q --allow-empty -m t"} {
		ts.Check(ts.Exec("git", strings.Fields(args)...))
	}
}
