package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	repositorySchema  = "promptscope.schema.json"
	repositoryOpening = "# yaml-language-server: $schema=" + repositorySchema + "\nversion: 1\nprompts:\n"
)

// CanList says ahead of time whether List would find the name taken, or the file at fault.
func CanList(name string) error {
	if _, found := project.RepositoryDir(); !found {
		return nil
	}
	repository, err := project.LoadRepository()
	if err == nil && slices.Contains(repository.Names(), name) {
		err = fmt.Errorf("%s already has a prompt %s; --update explores it again", project.RepositoryName, name)
	}
	return err
}

// List adds a pack and its builder to the repository's list of prompts, and returns that file.
func List(name, pack string, p *project.Project) (file string, err error) {
	dir, found := project.RepositoryDir()
	file = filepath.Join(dir, project.RepositoryName)
	p.NameFunction()
	line := yamlKey(name) + ": " + p.AsEntry(dir, pack)
	if found {
		return text.Relative(file), addPrompt(file, name, line)
	}
	if err := create(filepath.Join(dir, repositorySchema), project.RepositorySchema); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return text.Relative(file), create(file, repositoryOpening+"  "+line+"\n")
}

func addPrompt(path, name, line string) error {
	file, err := readUserFile(path)
	if err != nil {
		return err
	}
	if err := CanList(name); err != nil { // it may have been edited while the pack was made
		return err
	}
	d := documentOf(file.File)
	d.start("prompts", "")
	if d.put([]string{"prompts"}, line, ""); d.err != nil {
		return d.err
	}
	return file.save(d.String())
}
