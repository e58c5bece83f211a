package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
)

// A job is one prompt that a command works on: the one that its flags name, or an entry of the repository.
type job struct {
	*sourceFlags
	// name is set under --all.
	name    string
	files   []string
	options lint.Options
	err     error
	// entry is as the repository has it, without the command line's flags.
	entry project.Entry
	// anchor is the file that stands for text which is in none.
	anchor string
}

func (f *sourceFlags) addPromptFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.prompt, "prompt", "", "take the prompt of this `NAME` from "+project.RepositoryName)
}

func (f *sourceFlags) addAllFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.all, "all", false, "cover every prompt of "+project.RepositoryName)
	cmd.MarkFlagsMutuallyExclusive("all", "prompt")
}

func (a *app) jobs(f *sourceFlags, files []string, options lint.Options) (jobs []job, err error) {
	if !f.all && f.prompt == "" {
		return []job{{sourceFlags: f, files: files, options: options}}, nil
	}
	if f.Pack != "" || f.RunsCode() || len(files) > 0 {
		return nil, errors.New("--all and --prompt take the pack, the builder and the files from " + project.RepositoryName + ", so name none here")
	}
	if f.repository, err = project.LoadRepository(); err != nil {
		return nil, err
	}
	for _, entry := range f.repository.Entries {
		if f.all || entry.Prompt == f.prompt {
			j := jobFor(entry, f, options)
			a.own(&j.Project)
			jobs = append(jobs, j)
		}
	}
	if jobs == nil {
		return nil, errors.New(text.Unknown("prompt", f.prompt, f.repository.Names()))
	}
	return jobs, nil
}

// jobFor adds the command line's flags to an entry's.
func jobFor(entry project.Entry, f *sourceFlags, options lint.Options) job {
	own := &sourceFlags{Project: entry.Project, encoding: f.encoding}
	if entry.Encoding != "" && !f.changed("encoding") {
		own.encoding = &choice{value: entry.Encoding}
	}
	own.Overlay(&f.Project, f.changed)
	options.Strict, options.Forbid = options.Strict || entry.Strict, slices.Concat(entry.Forbid, options.Forbid)
	options.UnderChars, options.UnderBytes = cmp.Or(options.UnderChars, entry.UnderChars), cmp.Or(options.UnderBytes, entry.UnderBytes)
	options.UnderTokens = cmp.Or(options.UnderTokens, entry.UnderTokens)
	if options.Providers == nil {
		options.Providers = entry.Providers
	}
	j := job{sourceFlags: own, entry: entry, files: entry.Files, options: options, err: entry.Err}
	if f.all {
		j.name = entry.Prompt
	}
	return j
}

// sources opens all of a job's prompts, and gives its options their counter.
func (a *app) sources(ctx context.Context, j *job) (sources []builder.Source, err error) {
	if j.err != nil {
		return nil, j.err
	}
	if sources, err = j.OpenAll(j.files); err == nil {
		j.options.Counter, err = a.admit(j.sourceFlags, sources[0])
	}
	if err == nil {
		sources[0], err = a.capture(ctx, j.sourceFlags, sources[0])
	}
	return sources, err
}

// runJobs runs them side by side. The error of a lone prompt is the command's own.
func runJobs[T any](a *app, jobs []job, work func(context.Context, *job) (*T, error)) ([]report.Prompt[T], error) {
	ctx, stop := a.interruptible()
	defer stop()
	results := make([]report.Prompt[T], len(jobs))
	lanes.Each(len(jobs), func(i int) {
		j, result := &jobs[i], &results[i]
		if len(jobs) == 1 {
			var erase func()
			j.options.Progress, erase = a.progress(j.sourceFlags)
			defer erase()
		}
		if result.Result, result.Err = work(ctx, j); result.Err == nil {
			result.Err = j.Finish()
		}
		result.Name = j.name
		j.Close()
	})
	if ctx.Err() != nil || jobs[0].name == "" {
		return results, cmp.Or(ctx.Err(), results[0].Err)
	}
	for i, result := range results {
		if result.Err != nil {
			results[i].Result, results[i].Err = nil, errors.New(a.masked(result.Err.Error()))
		}
	}
	return results, nil
}

// couldNotRun is the error of a command whose report has said why.
func couldNotRun[T any](results []report.Prompt[T]) error {
	var errs []error
	for _, result := range results {
		if result.Err != nil {
			errs = append(errs, fmt.Errorf("prompt %s could not run: %w", result.Name, result.Err))
		}
	}
	return errors.Join(errs...)
}

// only returns the flags of the one prompt that a command shows.
func (a *app) only(f *sourceFlags) (*sourceFlags, error) {
	jobs, err := a.jobs(f, nil, lint.Options{})
	if err != nil {
		return nil, err
	}
	return jobs[0].sourceFlags, jobs[0].takeOnlyFile()
}

func (j job) takeOnlyFile() error {
	if j.files == nil || j.err != nil {
		return j.err
	}
	found, err := project.Expand(j.files)
	if len(found.Files) > 1 {
		return fmt.Errorf("prompt %s is %s, and this shows one at a time; name it as FILE", j.Prompt, text.Plural(len(found.Files), "file"))
	}
	if err == nil {
		j.File = found.Files[0]
	}
	return err
}
