package skills

import (
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Snapshot is the outcome of Select. Saved as JSON, it renders the same again
// without the folders.
type Snapshot struct {
	// Block is the <available_skills> block, or empty if no skill is in.
	Block text.Traced
	// Skills lists every skill that was found, in or out.
	Skills []Skill
}

// MarshalJSON writes snapshot format version 1.
func (s *Snapshot) MarshalJSON() ([]byte, error) {
	encoded, err := text.JSON(struct {
		Version int     `json:"version"`
		Block   string  `json:"block"`
		Skills  []Skill `json:"skills"`
	}{1, s.Block.Text, append([]Skill{}, s.Skills...)})
	return []byte(encoded), err
}

// ParseSnapshot reads a saved snapshot.
func ParseSnapshot(file *text.File) (*Snapshot, error) {
	v, err := value.Parse(file)
	if err != nil {
		return nil, err
	}
	var r value.Reader
	r.Fields(v, "a snapshot")
	if !v.Get("version").Is(1) {
		r.Fail(v.At, "this is no skill snapshot of version 1, the one that this promptscope reads")
	}
	r.Object(v, "the snapshot", []string{"version", "block", "skills"})
	r.String(v.Get("block"), "block")
	snapshot := &Snapshot{Block: v.Get("block").Traced}
	statuses := []string{string(Included), string(Shadowed), string(Ineligible), string(Disabled), string(Invalid), string(Dropped)}
	for _, item := range r.Items(v.Get("skills"), "skills") {
		r.Object(item, "a skill", []string{"name", "description", "source", "file", "location", "status", "reason", "warning"})
		r.Required(item, "this skill", "status")
		field := func(key string) string { return r.String(item.Get(key), key) }
		snapshot.Skills = append(snapshot.Skills, Skill{
			Name: field("name"), Description: field("description"), Source: field("source"), File: field("file"), Location: field("location"),
			Status: Status(r.Choice(item.Get("status"), "status", statuses)), Reason: field("reason"), Warning: field("warning"), At: item.At,
		})
	}
	return snapshot, r.Err
}
