package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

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
	line := yamlKey(name) + ": " + entryFor(dir, pack, p)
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

// entryFor describes a pack and its builder to the list in dir.
func entryFor(dir, pack string, p *project.Project) string {
	fromTop := func(path string) string {
		absolute, _ := filepath.Abs(path) // the working directory is known by now
		if relative, err := filepath.Rel(dir, absolute); err == nil && (filepath.IsLocal(relative) || !filepath.IsAbs(path)) {
			path = relative
		}
		return filepath.ToSlash(path)
	}
	keys := []string{"pack: " + project.YAMLString(fromTop(pack))}
	if p.Builder != "" {
		keys = append(keys, "builder: "+project.YAMLString(fromTop(p.Builder)))
	}
	for key, command := range map[string]string{"worker": p.Worker, "exec": p.Exec} {
		if here := fromTop("."); command != "" && here != "." { // an entry's command runs beside the list
			command = "cd " + project.Quote(here) + " && " + command
		}
		if command != "" {
			keys = append(keys, key+": "+project.YAMLString(command))
		}
	}
	addPaths := func(key string, paths []string) {
		var items []string
		for _, path := range paths {
			items = append(items, project.YAMLString(fromTop(path)))
		}
		if items != nil {
			keys = append(keys, key+": ["+strings.Join(items, ", ")+"]")
		}
	}
	addPaths("watch", p.Watch)
	addPaths("allow-write", p.AllowWrite)
	if p.AllowNetwork {
		keys = append(keys, "allow-network: true")
	}
	return "{" + strings.Join(keys, ", ") + "}"
}
