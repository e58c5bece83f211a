package bundle

import (
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"github.com/remoteclaw/promptscope/builder/text"
)

// AsWritten is a file of plain JavaScript, to be read alone. It takes no work, however large the file.
func AsWritten(path string, file *text.File) *Bundle {
	return &Bundle{Code: file, Files: []string{path}, isAsWritten: true}
}

// Alone turns one file of TypeScript or JSX into JavaScript, to be read. It keeps its imports.
func Alone(path string, file *text.File) (*Bundle, error) {
	b := &Bundle{root: filepath.Dir(path), Files: []string{path}, open: func(string) *text.File { return file }}
	loader := api.LoaderTSX
	if extension := filepath.Ext(path); extension == ".ts" || extension == ".mts" || extension == ".cts" {
		loader = api.LoaderTS
	}
	result := api.Transform(sourceMapComment().ReplaceAllString(file.Text, "$1 $2"), api.TransformOptions{
		Sourcefile: filepath.Base(path), Loader: loader, Engines: []api.Engine{{Name: api.EngineNode, Version: "18"}},
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude, LegalComments: api.LegalCommentsNone,
		TsconfigRaw: `{"compilerOptions": {"experimentalDecorators": true}}`,
	})
	if len(result.Errors) > 0 {
		return b, b.explain(result.Errors[0])
	}
	b.Code = &text.File{Name: url, Text: string(result.Code)}
	b.origins, _ = sourcemap.Parse("", result.Map) // an empty file has no mappings
	return b, nil
}
