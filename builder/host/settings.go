package host

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/host/inbound"
	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/host/skills"
	"github.com/remoteclaw/promptscope/builder/host/workspace"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Keys returns the host's keys in a manifest, each with the keys below it.
func Keys() map[string][]string {
	return map[string][]string{
		"reply":     {"tags", "silentToken"},
		"workspace": {"sample", "files", "optional", "notes", "notesUnless", "maxFileChars", "maxTotalChars", "headPercent", "tailPercent", "fileChars"},
		"skills":    {"sample", "maxFileBytes", "maxSkills", "maxChars", "maxFolders"},
		"inbound":   {"sample", "flags"},
	}
}

// A Manifest is what the loader of a pack lends the host.
type Manifest struct {
	*value.Reader
	// FS is the pack's folder, and Dir its name in reports.
	FS      fs.FS
	Dir     string
	Samples value.Value
	// Inside returns the path that a value names, and File reads it.
	Inside func(v value.Value, key string) (string, bool)
	File   func(v value.Value, key string) *text.File
	// Declare adds a param: text, or with itemFields a list of objects.
	Declare func(name string, key value.Field, itemFields ...string)
}

// Settings are what a manifest says of the host.
type Settings struct {
	// Reply holds the host's tag spellings and silent token.
	Reply reply.Options
	// Workspace and SkillLimits are nil if the pack takes no such input.
	Workspace   *workspace.Settings
	SkillLimits *skills.Limits
	// Inputs are the pack's samples, or what has been put in their place.
	Inputs Inputs
}

type loader struct {
	Manifest
	read Settings
}

// ReadSettings reads the host's keys. Faults go to the manifest's Reader.
func ReadSettings(root value.Value, manifest Manifest) Settings {
	l := loader{Manifest: manifest}
	for _, key := range []struct {
		name string
		read func(value.Field)
	}{{"workspace", l.workspace}, {"skills", l.skills}, {"inbound", l.inbound}, {"reply", l.reply}} {
		if field, ok := root.Lookup(key.name); ok {
			l.Object(field.Value, key.name, Keys()[key.name])
			key.read(field)
		}
	}
	return l.read
}

func (l *loader) inbound(field value.Field) {
	l.Declare(InboundParam, field)
	l.read.Inputs.FlagsInUserTurn = l.Choice(field.Get("flags"), "flags", []string{"system", "user"}) == "user"
	if sample := field.Get("sample"); sample.Kind != value.Null {
		var err error
		l.read.Inputs.Message, err = inbound.Parse(l.File(sample, "sample"))
		l.Keep(err)
	}
}

func (l *loader) workspace(field value.Field) {
	settings := workspace.DefaultSettings()
	l.fileNames(field, "files", &settings.Files)
	l.fileNames(field, "optional", &settings.Optional)
	l.fileName(field, "notes", &settings.Notes)
	l.fileName(field, "notesUnless", &settings.NotesUnless)
	l.limit(field, "maxFileChars", &settings.MaxFileChars)
	l.limit(field, "maxTotalChars", &settings.MaxTotalChars)
	settings.HeadPercent, settings.TailPercent = l.Count(field.Get("headPercent"), "headPercent", 100), l.Count(field.Get("tailPercent"), "tailPercent", 100)
	if head, tail := settings.Kept(); head+tail > 100 {
		l.Fail(field.KeyAt, "headPercent and tailPercent come to %d, which is more than all of the limit", head+tail)
	}
	settings.FileChars = map[string]int{}
	for _, own := range l.Fields(field.Get("fileChars"), "fileChars") {
		if !slices.Contains(settings.Files, own.Key) {
			l.Fail(own.KeyAt, "%s", text.Unknown("workspace file", own.Key, settings.Files))
		}
		settings.FileChars[own.Key] = l.Count(own.Value, own.Key, text.MaxSize)
	}
	l.read.Workspace = &settings
	l.Declare(FilesParam, field, "name", "content")
	l.Declare(NotesParam, field)
	if fsys, dir := l.sampleFolder(field); fsys != nil {
		files, err := workspace.LoadSample(fsys, dir, settings)
		l.Keep(err)
		l.read.Inputs.Files = workspace.Fit(files, settings)
	}
}

func (l *loader) skills(field value.Field) {
	limits := skills.DefaultLimits()
	l.limit(field, "maxFileBytes", &limits.MaxFileBytes)
	l.limit(field, "maxSkills", &limits.MaxSkills)
	l.limit(field, "maxChars", &limits.MaxChars)
	l.limit(field, "maxFolders", &limits.MaxFolders)
	l.read.SkillLimits = &limits
	l.Declare(SkillsParam, field)
	if fsys, dir := l.sampleFolder(field); fsys != nil {
		// A sample must give the same text on every machine.
		location := path.Join(l.Samples.Get(WorkspaceParam).Text, "skills")
		found, err := skills.Discover([]skills.Root{{Source: "workspace", FS: fsys, Dir: dir, Location: location}}, limits)
		l.Keep(err)
		l.read.Inputs.Skills = skills.Select(found, skills.Host{OS: "linux"}, limits)
	}
}

func (l *loader) limit(field value.Field, key string, into *int) {
	*into = cmp.Or(l.Count(field.Get(key), key, text.MaxSize), *into)
}

func (l *loader) fileName(field value.Field, key string, into *string) {
	if given := field.Get(key); given.Kind != value.Null {
		*into, _ = l.Inside(given, key)
	}
}

func (l *loader) fileNames(field value.Field, key string, into *[]string) {
	if given := field.Get(key); given.Kind != value.Null {
		*into = nil
		for _, item := range l.Scalars(given, key) {
			name, _ := l.Inside(item, key)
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
	name, ok := l.Inside(sample, "sample")
	if info, err := fs.Stat(l.FS, name); !ok || err != nil || !info.IsDir() {
		l.Fail(sample.At, "sample: %q is no folder inside the pack", sample.Text)
		return nil, ""
	}
	fsys, err := fs.Sub(l.FS, name)
	l.Keep(err)
	return fsys, path.Join(l.Dir, name)
}

func (l *loader) reply(v value.Field) {
	l.read.Reply.SilentToken = l.String(v.Get("silentToken"), "silentToken")
	for _, tag := range l.Scalars(v.Get("tags"), "tags") {
		if !strings.HasPrefix(tag.Text, "[[") || !strings.HasSuffix(tag.Text, "]]") || len(tag.Text) > 100 {
			l.Mismatch(tag, "a reply tag", `in double brackets and quotes, as "[[reply_to:<id>]]" is`)
		}
		l.read.Reply.Tags = append(l.read.Reply.Tags, tag.Text)
	}
}
