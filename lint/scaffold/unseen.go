package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// initsReason marks the waivers that init wrote before there was an unseen list.
const initsReason = "no params were found that reach it"

// listUnseen returns the list for what lint has left unreached, and notes what is new in it. With no passage it is "".
func (d *draft) listUnseen() string {
	if !d.explores || d.Lint.Unseen == nil {
		return ""
	}
	var entries []builder.UnseenEntry
	for _, passage := range d.Lint.Unseen {
		entries = append(entries, builder.UnseenEntry{File: passage.At.File.Name, Hash: passage.Hash})
		if !d.source.Pack.Unseen.Has(passage.At.File.Name, passage.Hash) {
			d.Listed = append(d.Listed, passage)
		}
	}
	return builder.FormatUnseen(entries)
}

// removeInitsWaivers leaves their passages to the unseen list. One that has a comment is the user's by now.
func (d *draft) removeInitsWaivers() {
	removed := 0
	for i := range slices.Backward(d.content("waivers")) {
		waiver := d.content("waivers")[i]
		if _, reason := entry(waiver, "reason"); reason != nil && reason.Value == initsReason && waiver.LineComment == "" {
			if d.remove(d.at("waivers"), waiver) {
				removed++
			}
		}
	}
	if removed > 0 {
		d.removeIfEmpty("waivers")
		d.Changes = append(d.Changes, "removed "+text.Plural(removed, "waiver")+" that init wrote, since "+builder.UnseenName+" does their work")
	}
}

// planUnseen returns what saves the list, which is nothing if that stays as it is.
func (d *draft) planUnseen(pack *builder.Pack) (save func() error, err error) {
	path, list, old := filepath.Join(pack.Dir, builder.UnseenName), d.listUnseen(), pack.Unseen.File
	if old == nil && list == "" || old != nil && old.Text == list || !slices.Contains(d.Lint.Checked, "unreached") {
		return func() error { return nil }, nil
	}
	if old == nil {
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s is no unseen list, and init overwrites no file of yours; rename it", text.Relative(path))
		}
		d.Changes = append(d.Changes, "wrote "+builder.UnseenName)
		return func() error { return create(path, list) }, nil
	}
	if list == "" {
		d.Changes = append(d.Changes, "removed "+builder.UnseenName+", since every passage is reached or waived")
		return func() error { return os.Remove(path) }, nil
	}
	d.Changes = append(d.Changes, "rewrote "+builder.UnseenName)
	file, err := readUserFile(path)
	return func() error { return file.save(list) }, err
}
