package template

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

type (
	values = []value.Value
	body   = func(args values, at text.Place) (value.Value, error)
)

type function struct {
	// most is 0 for any number of arguments.
	fewest, most int
	gives        value.Kind
	// carries means that the result can hold the text of an argument.
	carries bool
	call    body
}

var functions = map[string]function{
	// run.call has already stopped at the argument that decides these two.
	"and": {1, 0, value.Null, true, last},
	"or":  {1, 0, value.Null, true, last},

	"not":    {1, 1, value.Bool, false, test(func(args values) bool { return !args[0].Truthy() })},
	"eq":     {2, 0, value.Bool, false, test(func(args values) bool { return contains(args[1:], args[0]) })},
	"ne":     {2, 2, value.Bool, false, test(func(args values) bool { return compare(args[0], args[1]) != 0 })},
	"lt":     {2, 2, value.Bool, false, test(func(args values) bool { return compare(args[0], args[1]) < 0 })},
	"le":     {2, 2, value.Bool, false, test(func(args values) bool { return compare(args[0], args[1]) <= 0 })},
	"gt":     {2, 2, value.Bool, false, test(func(args values) bool { return compare(args[0], args[1]) > 0 })},
	"ge":     {2, 2, value.Bool, false, test(func(args values) bool { return compare(args[0], args[1]) >= 0 })},
	"has":    {2, 2, value.Bool, false, test(func(args values) bool { return contains(args[0].Items, args[1]) })},
	"len":    {1, 1, value.Number, false, length},
	"index":  {2, 0, value.Null, true, index},
	"slice":  {2, 3, value.Null, true, slice},
	"join":   {2, 2, value.String, true, join},
	"print":  {1, 0, value.String, true, concatenate},
	"printf": {1, 0, value.String, true, printf},
	"hash":   {1, 2, value.String, false, hash},

	"println":  {0, 0, value.String, true, printLine},
	"html":     {1, 0, value.String, true, escaped(template.HTMLEscapeString)},
	"js":       {1, 0, value.String, true, escaped(template.JSEscapeString)},
	"urlquery": {1, 0, value.String, true, escaped(url.QueryEscape)},
}

func last(args values, _ text.Place) (value.Value, error) { return args[len(args)-1], nil }

func test(holds func(values) bool) body {
	return func(args values, at text.Place) (value.Value, error) {
		return derived(value.NewBool(holds(args), at), args), nil
	}
}

// derived credits a result to the first param among the arguments.
func derived(result value.Value, args values) value.Value {
	for _, arg := range args {
		if i := slices.IndexFunc(arg.Spans, func(s text.Span) bool { return s.Param != "" }); i >= 0 {
			result.Spans[0].Param = arg.Spans[i].Param
			break
		}
	}
	return result
}

func contains(list values, v value.Value) bool {
	return slices.ContainsFunc(list, func(item value.Value) bool { return compare(item, v) == 0 })
}

// compare takes an absent value as the other side's zero.
func compare(a, b value.Value) int {
	both := func(kind value.Kind) bool {
		return (a.Kind == kind || a.Kind == value.Null) && (b.Kind == kind || b.Kind == value.Null)
	}
	switch {
	case both(value.Number):
		x, _ := a.Float()
		y, _ := b.Float()
		return cmp.Compare(x, y)
	case both(value.Bool):
		return cmp.Compare(strconv.FormatBool(a.Truthy()), strconv.FormatBool(b.Truthy()))
	}
	return cmp.Compare(a.Text, b.Text)
}

func length(args values, at text.Place) (value.Value, error) {
	v := args[0]
	return derived(value.NewInt(text.Chars(v.Text)+len(v.Items)+len(v.Fields), at), args), nil
}

func index(args values, _ text.Place) (value.Value, error) {
	v := args[0]
	for _, key := range args[1:] {
		switch i, err := strconv.Atoi(key.Text); {
		case v.Scalar():
			return v, fmt.Errorf("takes a list or a map, not %s", v.Kind)
		case v.Kind != value.List:
			field, found := v.Lookup(key.Text)
			if anyKey, _ := v.Lookup(AnyKey); !found && anyKey.AnyKey {
				field = anyKey
			}
			v = field.Value
		case err != nil || i < 0:
			return v, fmt.Errorf("%q is no position in a list", key.Text)
		case i < len(v.Items):
			v = v.Items[i]
		default:
			v = value.Value{}
		}
	}
	return v, nil
}

// slice counts chars, not bytes, and stops at the end of a short value.
func slice(args values, at text.Place) (value.Value, error) {
	v, chars := args[0], []rune(args[0].Text)
	size := len(chars) + len(v.Items)
	bounds := [2]int{0, size}
	for i, arg := range args[1:] {
		n, err := strconv.Atoi(arg.Text)
		if err != nil || n < 0 {
			return v, fmt.Errorf("%q is no position", arg.Text)
		}
		bounds[i] = min(n, size)
	}
	from, to := bounds[0], max(bounds[0], bounds[1])
	if v.Scalar() {
		return derived(value.NewString(string(chars[from:to]), at), args), nil
	}
	v.Items = v.Items[from:to]
	return v, nil
}

// hash hides an owner's id the way the host does.
func hash(args values, at text.Place) (value.Value, error) {
	digest := sha256.New()
	if len(args) == 2 && strings.TrimSpace(args[1].Text) != "" {
		digest = hmac.New(sha256.New, []byte(strings.TrimSpace(args[1].Text)))
	}
	digest.Write([]byte(strings.TrimSpace(args[0].Text)))
	return derived(value.NewString(hex.EncodeToString(digest.Sum(nil))[:12], at), args[:1]), nil
}
