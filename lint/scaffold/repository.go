package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/text"
)

const repositorySchema = "promptscope.schema.json"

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
	d := newDocument("# yaml-language-server: $schema=" + repositorySchema + "\nversion: 1\nprompts:")
	if found {
		existing, err := new(project.Stdin).ReadText(file)
		if err != nil {
			return "", err
		}
		d = newDocument(existing.Text)
	} else if _, absent := os.Lstat(filepath.Join(dir, repositorySchema)); absent != nil {
		err = replace(filepath.Join(dir, repositorySchema), project.RepositorySchema)
	}
	fromTop := func(path string) string {
		absolute, _ := filepath.Abs(path) // the working directory is known by now
		if relative, err := filepath.Rel(dir, absolute); err == nil {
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
	var globs []string
	for _, glob := range p.Watch {
		globs = append(globs, project.YAMLString(fromTop(glob)))
	}
	if globs != nil {
		keys = append(keys, "watch: ["+strings.Join(globs, ", ")+"]")
	}
	d.put([]string{"prompts"}, yamlKey(name)+": {"+strings.Join(keys, ", ")+"}", "")
	return text.Relative(file), errors.Join(err, replace(file, d.String()))
}
