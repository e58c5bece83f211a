package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Base opens the project as it is in a git revision or a folder. The source has no
// pack if the base has none.
func (p *Project) Base(ctx context.Context, base string, current *builder.Pack) (builder.Source, error) {
	pack, err := basePack(ctx, base, current)
	if err != nil || pack == nil {
		return builder.Source{}, err
	}
	source, err := p.OpenWith(pack)
	if err != nil {
		return source, fmt.Errorf("in the base %s: %w", base, err)
	}
	return source, nil
}

func basePack(ctx context.Context, base string, current *builder.Pack) (*builder.Pack, error) {
	if holdsPack(base) {
		return builder.Load(base)
	}
	pack, err := PackAt(ctx, current, base)
	switch twin := filepath.Join(base, current.Name); {
	case err == nil || !isFolder(base):
		return pack, err
	case filepath.IsLocal(current.Name) && holdsPack(twin): // a second checkout
		return builder.Load(twin)
	}
	return nil, nil
}

// AtHead opens a source as git HEAD has it. It has no pack if HEAD lacks the pack or the file.
func AtHead(ctx context.Context, source builder.Source, reopen func(*builder.Pack) (builder.Source, error)) (builder.Source, error) {
	if source.Can().Document == nil {
		pack, err := PackAt(ctx, source.Pack, "HEAD")
		if err != nil || pack == nil {
			return builder.Source{}, err
		}
		return reopen(pack)
	}
	name := source.File.Name
	if !text.OnDisk(name) {
		return source, errors.New("this text came from stdin, so git has no earlier version of it")
	}
	dir, base := path.Split(name)
	tree, err := Committed(ctx, cmp.Or(dir, "."), "HEAD")
	if err != nil {
		return source, err
	}
	if source.File, err = text.ReadFS(tree, base, "<HEAD>/"+name, text.MaxSize); errors.Is(err, fs.ErrNotExist) {
		return builder.Source{}, nil
	}
	return source, err
}
