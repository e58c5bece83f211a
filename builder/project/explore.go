package project

import (
	"context"
	"slices"
	"strconv"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/explore"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/reach/find"
	"github.com/remoteclaw/promptscope/builder/internal/run"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// The most runs that exploring makes, of a process that stays and of --exec.
const exploringRuns, exploringExecRuns = 4000, 300

// Explored is what Explore has found. It is for promptscope's own packages.
type Explored = explore.Found

// An ExploredParam is one of its params.
type ExploredParam = explore.Param

// IsCode reports whether a file is code or a template, by its name.
func IsCode(file string) bool { return paths.IsCode(file) || paths.IsTemplate(file) }

// Explore looks for the params that take the builder through its branches. It starts
// from the file Params, or else from the first variant of a source that exists, and then
// leaves out the passages, named by their places, that are known already.
func (p *Project) Explore(ctx context.Context, from *builder.Source, known map[string]bool, progress func(done, total int)) (*Explored, error) {
	task := explore.Task{Sample: value.Value{Kind: value.Object}, MaxRuns: exploringRuns, Progress: func(int, int) {}}
	if progress != nil {
		task.Progress = progress
	}
	if p.Exec != "" {
		task.MaxRuns = exploringExecRuns
	}
	var err error
	if from != nil {
		task.Known = func(passage *find.Passage) bool { return known[passage.At().String()] }
		task.Declared = func(name string) bool { return from.Pack.Param(name) != nil }
		task.Sample, task.Env, err = firstParams(*from)
		task.Sample, _ = withoutSecrets(task.Sample) // a new option may repeat a part of it
	} else if p.Params != "" {
		task.Sample, err = p.sample()
	}
	if err != nil {
		return nil, err
	}
	if task.Runner, task.Signature, err = p.openExplorer(ctx, task.Sample, task.Env); err != nil {
		return nil, err
	}
	defer p.Release(builder.Source{Program: task.Runner})
	return explore.Explore(ctx, task)
}

// sample returns the file Params, with made-up values in place of its secrets.
func (p *Project) sample() (value.Value, error) {
	sample, err := parseFile(p, p.Params, value.Parse)
	if err == nil && sample.Kind != value.Object {
		err = sample.At.Errorf("the sample must be a map from each param to a value, not %s", sample.Kind)
	}
	sample, _ = withoutSecrets(sample)
	return sample, err
}

func firstParams(source builder.Source) (value.Value, environ.Changes, error) {
	params, err := source.Values(nil)
	if err != nil {
		return value.Value{}, nil, err
	}
	encoded, _ := params.MarshalJSON() // values always encode
	sample, err := value.Parse(&text.File{Name: "<params>", Text: string(encoded)})
	return sample, params.Env(), err
}

// openExplorer calls the builder once, to learn whether it takes its params by name or as one object.
func (p *Project) openExplorer(ctx context.Context, sample value.Value, env environ.Changes) (runner *run.Runner, byName []find.Shape, err error) {
	open := func(shapes []find.Shape) error {
		if runner, err = p.openBuilder(&builder.Pack{}); err == nil {
			runner.Explore = true
			for _, field := range sample.Fields {
				runner.Params = append(runner.Params, field.Key)
			}
			for _, shape := range shapes {
				runner.Params = append(runner.Params, shape.Name)
			}
		}
		return err
	}
	if open(nil) != nil || p.Builder == "" {
		return runner, nil, err
	}
	answer, failure := runner.AskIn(ctx, sample.AppendJSON(nil), env)
	if answer.Broken && failure != nil { // exploring tells of any other
		p.Release(builder.Source{Program: runner})
		return nil, nil, failure
	}
	byName = slices.Clone(answer.Signature)
	if len(byName) == 0 {
		return runner, nil, nil
	}
	first := byName[0]
	if takesOneObject(byName, sample, answer.Absent) {
		return runner, first.Fields, nil
	}
	p.Release(builder.Source{Program: runner})
	err = open(byName)
	return runner, byName, err
}

// takesOneObject tells that from what the function has done with the sample.
func takesOneObject(signature []find.Shape, sample value.Value, absent [][]string) bool {
	if slices.ContainsFunc(signature, func(s find.Shape) bool { return sample.Get(s.Name).Kind != value.Null }) {
		return false
	}
	mayBeMap := signature[0].Kind == "" || signature[0].Kind == "object" // to look for a word in a string is to look for a key
	isField := func(path []string) bool {
		_, err := strconv.Atoi(path[0]) // a number is a place in a list
		return err != nil && !explore.IsBuiltin(path[0])
	}
	readsFields := mayBeMap && slices.ContainsFunc(absent, isField)
	return len(sample.Fields) > 0 || readsFields || len(signature) == 1 && signature[0].Kind == "object" && signature[0].Required
}
