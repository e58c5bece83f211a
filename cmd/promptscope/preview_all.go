package main

import (
	"cmp"
	"context"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/tui"
)

// previewAll opens the list of a repository's prompts, or prints it if there is no terminal.
func (a *app) previewAll(flags *sourceFlags, args []string, format string) error {
	jobs, err := a.jobs(flags, args, lint.Options{})
	if err != nil {
		return err
	}
	jobs = byFile(jobs)
	if !a.outIsTerminal || format == "json" {
		results, err := runJobs(a, jobs, a.lintJob)
		if err != nil {
			return err
		}
		if format == "json" {
			return cmp.Or(report.WriteAll(a.stdout, format, results, report.Options{}), couldNotRun(results))
		}
		a.print("%s", tui.Overview(results))
		return couldNotRun(results)
	}
	var prompts []tui.Listed
	for _, j := range jobs {
		prompts = append(prompts, tui.Listed{
			Name: j.name,
			Check: func(ctx context.Context) (*lint.Result, error) {
				own := a.copyOf(j)
				defer own.Close()
				return a.lintJob(ctx, &own)
			},
			Open: func() (tui.Config, error) {
				own := a.copyOf(j)
				if err := own.takeOnlyFile(); err != nil {
					return tui.Config{}, err
				}
				source, _, err := a.open(own.sourceFlags)
				return tui.Config{Source: project.FollowMessage(source), Project: &own.Project, Encoding: own.encoding.value, Lint: own.options}, err
			},
		})
	}
	a.showsList = true
	return tui.RunList(context.Background(), prompts)
}

// byFile gives each file of an entry a row, since the previewer shows one at a time.
func byFile(jobs []job) (rows []job) {
	for _, j := range jobs {
		found, err := project.Expand(j.files)
		if err != nil || len(found.Files) < 2 {
			rows = append(rows, j)
			continue
		}
		for _, file := range found.Files {
			row := j
			row.sourceFlags, row.name, row.files = new(*j.sourceFlags), j.name+" "+file, []string{file}
			rows = append(rows, row)
		}
	}
	return rows
}

// copyOf returns a job that has opened nothing yet.
func (a *app) copyOf(j job) job {
	j.sourceFlags = new(*j.sourceFlags)
	a.own(&j.Project)
	return j
}
