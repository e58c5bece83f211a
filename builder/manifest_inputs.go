package builder

import (
	"cmp"
	"io/fs"
	"path"

	"github.com/remoteclaw/promptscope/builder/inbound"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/skills"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/workspace"
)

// inputs reads the settings of the inputs that the pack takes, and their samples.
func (l *loader) inputs(root value.Value) {
	pack := l.pack
	if field, ok := root.Lookup("workspace"); ok {
		l.workspace(field)
	}
	if field, ok := root.Lookup("skills"); ok {
		l.skills(field)
	}
	if field, ok := root.Lookup("inbound"); ok {
		l.keys(field.Value, "inbound")
		l.declareInput(InboundParam, field, Param{kind: value.String})
		if sample := field.Get("sample"); sample.Kind != value.Null {
			var err error
			pack.Inputs.Message, err = inbound.Parse(l.file(sample, "sample"))
			l.Keep(err)
		}
	}
	pack.samples.Fields = append(pack.samples.Fields, pack.Inputs.values()...)
}

func (l *loader) declareInput(name string, field value.Field, param Param) {
	if own := l.pack.Param(name); own != nil {
		l.Fail(own.At, "the key %s declares the param %s; give this one another name", field.Key, name)
	}
	param.Name, param.At, param.verbatim, param.Loaded = name, field.KeyAt, true, true
	l.declare(param)
}

func (l *loader) workspace(field value.Field) {
	l.keys(field.Value, "workspace")
	settings := workspace.DefaultSettings()
	l.fileNames(field, "files", &settings.Files)
	l.fileNames(field, "optional", &settings.Optional)
	l.fileName(field, "notes", &settings.Notes)
	l.fileName(field, "notesUnless", &settings.NotesUnless)
	l.limit(field, "maxFileChars", &settings.MaxFileChars)
	l.limit(field, "maxTotalChars", &settings.MaxTotalChars)
	l.pack.Workspace = &settings
	l.declareInput(FilesParam, field, Param{kind: value.List, fields: []Param{
		{Name: "name", kind: value.String}, {Name: "content", kind: value.String, verbatim: true},
	}})
	l.declareInput(NotesParam, field, Param{kind: value.String})
	if fsys, dir := l.sampleFolder(field); fsys != nil {
		files, err := workspace.Load(fsys, dir, settings)
		l.Keep(err)
		l.pack.Inputs.Files = workspace.Fit(files, settings)
	}
}

func (l *loader) skills(field value.Field) {
	l.keys(field.Value, "skills")
	limits := skills.DefaultLimits()
	l.limit(field, "maxFileBytes", &limits.MaxFileBytes)
	l.limit(field, "maxSkills", &limits.MaxSkills)
	l.limit(field, "maxChars", &limits.MaxChars)
	l.pack.SkillLimits = &limits
	l.declareInput(SkillsParam, field, Param{kind: value.String})
	if fsys, dir := l.sampleFolder(field); fsys != nil {
		// A sample must give the same text on every machine.
		location := path.Join(l.pack.samples.Get("workspaceDir").Text, "skills")
		found, err := skills.Discover([]skills.Root{{Source: "workspace", FS: fsys, Dir: dir, Location: location}}, limits)
		l.Keep(err)
		l.pack.Inputs.Skills = skills.Select(found, skills.Host{OS: "linux"}, limits)
	}
}

func (l *loader) limit(field value.Field, key string, into *int) {
	*into = cmp.Or(l.Count(field.Get(key), key, text.MaxSize), *into)
}

func (l *loader) fileName(field value.Field, key string, into *string) {
	if given := field.Get(key); given.Kind != value.Null {
		*into, _ = l.inside(given, key)
	}
}

func (l *loader) fileNames(field value.Field, key string, into *[]string) {
	if given := field.Get(key); given.Kind != value.Null {
		*into = nil
		for _, item := range l.Scalars(given, key) {
			name, _ := l.inside(item, key)
			*into = append(*into, name)
		}
	}
}

// sampleFolder returns nil if there is no sample, or after a fault.
func (l *loader) sampleFolder(field value.Field) (fsys fs.FS, shown string) {
	sample := field.Get("sample")
	if sample.Kind == value.Null {
		return nil, ""
	}
	name, ok := l.inside(sample, "sample")
	if info, err := fs.Stat(l.fsys, name); !ok || err != nil || !info.IsDir() {
		l.Fail(sample.At, "sample: %q is no folder inside the pack", sample.Text)
		return nil, ""
	}
	fsys, err := fs.Sub(l.fsys, name)
	l.Keep(err)
	return fsys, path.Join(l.pack.Name, name)
}
