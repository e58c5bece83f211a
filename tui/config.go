package tui

import (
	"context"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
)

// Config is what the previewer shows, and how it gets it again.
type Config struct {
	// Source is shown first. Its Set is where the toggles start.
	Source builder.Source
	// Encoding is the one to start with.
	Encoding string
	// Notice is shown until the first key.
	Notice string
	// Lint has limits and bans to add to the pack's.
	Lint lint.Options
	// Project is what Source was opened from. It takes the place of all that follows.
	Project *project.Project

	// Reload reads every input again, and returns the source for a pack. It may
	// be called from several goroutines.
	Reload func(*builder.Pack) (builder.Source, error)
	// More to reload on than the pack's own files: files, patterns, and folders of skills.
	Files, Globs, SkillFolders []string
	// Turn gathers all of a turn but its system prompt.
	Turn func(builder.Source) (turn.Request, error)
	// Command words the render command for a state of the previewer. Edits are
	// values typed into it.
	Command func(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string
}

// An origin is where the previewer's source comes from.
type origin interface {
	Reopen(*builder.Pack) (builder.Source, error)
	Release(builder.Source)
	Watched(builder.Source) (files, globs []string)
	Head(context.Context, builder.Source) (builder.Source, error)
	Turn(builder.Source) (turn.Request, error)
	Command(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string
}

func (c Config) origin() origin {
	if c.Project != nil {
		return c.Project
	}
	return callbacks{c}
}

// callbacks is the origin of a program that opens its source by itself.
type callbacks struct{ config Config }

func (c callbacks) Reopen(pack *builder.Pack) (builder.Source, error) { return c.config.Reload(pack) }

func (callbacks) Release(source builder.Source) { source.Process().Close() }

func (c callbacks) Head(ctx context.Context, source builder.Source) (builder.Source, error) {
	return project.AtHead(ctx, source, c.config.Reload)
}

func (c callbacks) Turn(source builder.Source) (turn.Request, error) { return c.config.Turn(source) }

func (c callbacks) Command(pack *builder.Pack, v builder.Variant, edits map[string][]string, encoding string) string {
	return c.config.Command(pack, v, edits, encoding)
}

func (c callbacks) Watched(source builder.Source) (files, globs []string) {
	files, globs = (&project.Project{Watch: c.config.Globs}).Watched(source)
	for _, folder := range c.config.SkillFolders {
		globs = append(globs, project.Literal(folder)+"/*/SKILL.md")
	}
	return append(files, c.config.Files...), globs
}
