package code

import (
	"github.com/remoteclaw/promptscope/builder/text"
)

// Doc is the name of a Text from a docstring, an annotation or a struct's tag. No code
// refers to it, but a framework may make a tool's description of it.
const Doc = "doc"

var (
	// docLabel is the heading of a docstring's part, or what stands ahead of the words on an argument.
	docLabel = text.LazyRegexp(`(?m)^[ \t]*(?::\w+[^:\n]*|\*{0,2}\w+(?: ?\([^\n]*?\))?):(?:\s|$)`)
	// tagLabel is a key in a struct's tag, or in one of its values.
	tagLabel = text.LazyRegexp(`\w+:"|,?\b\w+=|,required\b`)
)

// docs makes a Text of each piece between labels, since a framework takes those apart.
func docs(written text.Traced, labels [][]int) *Node {
	all, from := node(Test, ""), 0
	for _, label := range append(labels, []int{len(written.Text), len(written.Text)}) {
		if from < label[0] {
			all.Kids = append(all.Kids, &Node{Kind: Text, Name: Doc, Parts: []text.Traced{written.Slice(from, label[0])}})
		}
		from = label[1]
	}
	return all.with(node(Group, Doc, &Node{Kind: Text, Parts: []text.Traced{written}}))
}
