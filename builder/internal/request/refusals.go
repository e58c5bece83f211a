package request

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Refusal is a reason for which some providers would refuse a request.
type Refusal struct {
	Providers []string
	// Certain means that the request is known to be for one of them, and that one is known to refuse it.
	Certain bool
	// Tool is the one at fault, if any, and Path the place in its schema.
	Tool        *Tool
	Path        string
	At          text.Place
	Cause, Cure string
}

// Refusals checks a request for some providers, or with none for the one that its model's name or its shape tells.
func (e Envelope) Refusals(tools []Tool, providers []string) (all []Refusal) {
	seen := map[[3]any]int{}
	for _, c := range e.checks(tools, providers) {
		c.tools(tools)
		c.envelope(tools)
		for _, r := range c.found {
			key := [3]any{r.Tool, r.At, r.Path + r.Cause}
			if _, shared := seen[key]; !shared {
				seen[key], all = len(all), append(all, r)
			}
			merged := &all[seen[key]]
			merged.Providers = append(merged.Providers, c.title)
			merged.Certain = merged.Certain || r.Certain
		}
	}
	for _, other := range e.alike {
		for _, r := range other.Refusals(other.Tools, providers) {
			if i := slices.IndexFunc(tools, func(t Tool) bool { return r.Tool != nil && t.Name == r.Tool.Name }); i >= 0 {
				r.Tool = &tools[i]
			}
			all = append(all, r)
		}
	}
	return all
}

// checks returns one for each provider that the request may be for.
func (e Envelope) checks(tools []Tool, asked []string) (all []*check) {
	shape := cmp.Or(e.Provider, providerOfTools(tools))
	providers, isKnown, isTold := asked, true, true
	switch {
	case len(asked) > 0:
	case e.owner != "" && (e.owner != bedrock || shape != anthropic): // Bedrock hands such a body on
		providers = []string{e.owner}
	case shape != "":
		providers, isKnown = []string{shape}, false
	default:
		providers, isKnown, isTold = Providers(), false, false
	}
	for _, name := range providers {
		c := &check{limits: limitsOf[name], request: e, isTold: isTold}
		if !isKnown {
			c.doubt(c.certain)
		}
		if !isTold {
			c.likely &= badName | sameName | rootUnion | rootType | danglingRef
		}
		switch {
		case hasAny(e.body, "messages") || slices.ContainsFunc(tools, func(t Tool) bool { return t.isWrapped }):
		case shape == openAI || hasAny(e.body, "input", "instructions"):
			c.certain, c.likely = c.certain&^c.onChat, c.likely&^c.onChat
		default:
			c.doubt(c.onChat)
		}
		all = append(all, c)
	}
	return all
}

// A check holds one request to one provider's limits.
type check struct {
	limits
	request Envelope
	// isTold is false where nothing points to this provider more than to the others.
	isTold bool
	tool   *Tool
	found  []Refusal
	// properties and options count those of a strict tool, and optional those of all strict tools.
	properties, options, optional int
}

func (c *check) doubt(some faults) {
	c.likely |= c.certain & some
	c.certain &^= some
}

// refuse records a fault, if it is one to this provider.
func (c *check) refuse(fault faults, at text.Place, path, cause, cure string) {
	const most = 1000
	isCertain := c.certain&fault != 0
	if (isCertain || c.likely&fault != 0) && len(c.found) < most {
		c.found = append(c.found, Refusal{Certain: isCertain, Tool: c.tool, Path: path, At: at, Cause: cause, Cure: cure})
	}
}

func (c *check) tools(tools []Tool) {
	names, count, strict := map[string]bool{}, 0, 0
	for i := range tools {
		c.tool = &tools[i]
		whole := c.tool.whole
		if c.tool.IsFormat {
			if c.isTold && c.formatsAsTools {
				c.root(schemaOf(whole))
			}
			continue
		}
		if name := whole.Get("name"); name.Scalar() {
			c.toolName(name, names[name.Text])
			names[name.Text] = true
		}
		if schema := schemaOf(whole); schema.Kind != value.Null && schema.Key != "format" {
			c.root(schema)
		}
		if passes(&count, 1, c.mostTools) {
			c.refuse(manyTools, c.tool.At, "", fmt.Sprintf("there are %d tools", len(tools)),
				fmt.Sprintf("send at most %d", c.mostTools))
		}
		if c.tool.isStrict() && passes(&strict, 1, c.strict.mostTools) {
			c.refuse(manyStrict, c.tool.At, "", "too many tools are strict",
				fmt.Sprintf("keep strict: true for at most %d", c.strict.mostTools))
		}
		if c.tool.Deferred && c.tool.marks() != nil {
			c.refuse(deferredMark, c.tool.At, "", "a deferred tool has a cache mark",
				"move cache_control to a tool that is not deferred")
		}
	}
	c.tool = nil
}

var mcpName = text.LazyRegexp(`^[\w.-]{1,128}$`)

func (c *check) toolName(name value.Value, isTaken bool) {
	const cause = "its name is not allowed"
	switch {
	case c.name == nil, !c.isTold && mcpName().MatchString(name.Text): // a host renames what MCP allows
	case !c.name().MatchString(name.Text):
		c.refuse(badName, name.At, "", cause, "use "+c.nameRule)
	case len(name.Text) > c.mostChars:
		c.refuse(longName, name.At, "", cause, "use "+c.nameRule)
	}
	if isTaken {
		c.refuse(sameName, name.At, "", "another tool has the same name", "rename one of them")
	}
}

func (c *check) envelope(tools []Tool) {
	e := c.request
	for _, at := range e.blank {
		c.refuse(blankBlock, at, "", "a system block is blank", "leave the block out when it has no text")
	}
	if e.HalfPair.File != nil {
		c.refuse(halfEmoji, e.HalfPair, "", "a string ends in half of an emoji, which makes the JSON invalid",
			"cut text by code points, not by UTF-16 units")
	}
	if at, found := unsaidJSON(e.body); found {
		c.refuse(jsonUnsaid, at, "", `it asks for JSON mode, and no message has the word "json"`,
			"ask for JSON in the system text")
	}
	if at, found := lateSystemMessage(e.body); found {
		c.refuse(lateSystem, at, "", "a system message is not the first message", "join the system messages into the first")
	}
	// Without a body, the tools may be only some of the request's.
	isLoaded := func(t Tool) bool { return !t.Deferred && !t.IsFormat }
	if hasConversation(e.body) && len(tools) > 0 && tools[0].Deferred && !slices.ContainsFunc(tools, isLoaded) {
		c.refuse(allDeferred, tools[0].At, "", "every tool is deferred", "leave defer_loading off the tool that searches")
	}
	c.cacheMarks(e.allMarks(tools))
}

func (c *check) cacheMarks(marks []value.Value) {
	if len(marks) > c.mostMarks {
		c.refuse(manyMarks, marks[c.mostMarks].At, "", fmt.Sprintf("it has %d cache marks", len(marks)),
			fmt.Sprintf("keep cache_control on at most %d blocks, tools and messages included", c.mostMarks))
	}
	if automatic := c.request.body.Get("cache_control"); automatic.Kind == value.Object && len(marks) == c.mostMarks {
		c.refuse(noRoomForMark, automatic.At, "", fmt.Sprintf("it has cache_control beside %d cache marks", len(marks)),
			"remove it, or one of the marks")
	}
	for i := 1; i < len(marks); i++ {
		if marks[i].Get("ttl").Text == "1h" && marks[i-1].Get("ttl").Text != "1h" {
			c.refuse(markOrder, marks[i].At, "", "a 1-hour cache mark follows a 5-minute one",
				"put the longer ones first, in the order tools, system, messages")
		}
	}
}

// passes adds to a count, and reports whether that takes it over a limit. A limit of zero is none.
func passes(count *int, more, most int) bool {
	*count += more
	return most > 0 && *count > most && *count-more <= most
}
