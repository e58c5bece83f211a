package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/bundle"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/text"
)

// NewBuilder returns a Runner for a function, a method or a constant in a TypeScript,
// JavaScript or Python file. The name may be empty if the file leaves no doubt. The
// runtime is the project's own, found from the file upwards.
func NewBuilder(file, name string, timeout time.Duration) (*Runner, error) {
	shown := text.Relative(file)
	if info, err := os.Stat(file); err != nil || info.IsDir() {
		return nil, fmt.Errorf("--builder %s: no such file", shown)
	}
	f := &function{file: paths.Real(file), name: name}
	launch := launcher{name: "the builder " + shown, setUp: f.setUp, explain: f.explain, saysLoaded: true}
	file, _ = filepath.Abs(file) // its runtime is found from where it is named, even if that is a link
	var err error
	switch paths.LanguageOf(file) {
	case paths.JavaScript, paths.TypeScript:
		launch.args, err = javaScriptRuntime(file)
		launch.args = append(launch.args, "-e", javaScriptWorker())
	case paths.Python:
		launch, err = launch.python(file, "worker")
	default:
		err = errors.New("it must be a TypeScript, JavaScript or Python file; for another language, use --worker")
	}
	if err != nil {
		return nil, fmt.Errorf("--builder %s: %w", shown, err)
	}
	r := newRunner("--builder", launch, timeout, true)
	r.Files.entry = f.file
	return r, nil
}

// A function is a builder that one of our own workers calls.
type function struct {
	file, name string
	once       sync.Once
	runnable   *bundle.Runnable
	setting    setUpLine
	err        error
}

// A setUpLine is the first line that a worker reads.
type setUpLine struct {
	File    string   `json:"file"`
	Name    string   `json:"name"`
	Params  []string `json:"params"`
	Explore bool     `json:"explore"`
	// For Python: where imports are looked for, and the files that are to report their strings.
	Roots []string `json:"roots"`
	Twins []string `json:"twins"`
	// For JavaScript: the bundle, and what its types say.
	Code       string                    `json:"code"`
	Bundled    []string                  `json:"bundled"`
	Signatures map[string]find.Signature `json:"signatures"`
	Classes    map[string]string         `json:"classes"`
}

// setUp reads the sources once for all of a builder's workers.
func (f *function) setUp(r *Runner) ([]byte, error) {
	f.once.Do(func() {
		sources := r.Sources()
		f.setting = setUpLine{File: f.file, Name: f.name}
		if paths.LanguageOf(f.file) == paths.Python {
			sources.Enter(f.file, f.name)
			f.setting.Roots, f.setting.Twins = pythonRoots(f.file), sources.Twins()
			return
		}
		var files []string
		f.runnable, files, f.err = sources.Bundle(f.file, r.inCopy)
		if r.Files.note(files); f.err == nil {
			f.setting.Code, f.setting.Bundled, f.setting.Classes = f.runnable.Code, files, sources.Classes()
			f.setting.Signatures = sources.Signatures()
		}
	})
	own := f.setting
	own.Params, own.Explore = r.Params, r.Explore
	line, _ := json.Marshal(own) // it has only text
	return append(line, '\n'), f.err
}

func (f *function) explain(thrown string) string {
	if f.runnable == nil {
		return thrown
	}
	return f.runnable.PlaceFrames(thrown)
}
