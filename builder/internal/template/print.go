package template

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// write prints a value as Go does, but an absent one as nothing.
func write(w *text.Writer, v value.Value, at text.Place) {
	switch {
	case v.Scalar() && v.Text != "":
		w.Add(v.Traced)
	case v.Kind == value.List:
		w.AddFrom("[", at)
		writeAll(w, v.Items, value.NewString(" ", at), at)
		w.AddFrom("]", at)
	case v.Kind == value.Object:
		w.AddFrom("map[", at)
		for i, field := range v.Fields {
			if i > 0 {
				w.AddFrom(" ", at)
			}
			w.AddFrom(cmp.Or(field.Label, field.Key)+":", at)
			write(w, field.Value, at)
		}
		w.AddFrom("]", at)
	}
}

// writeAll stops once the text is too large; its callers report that.
func writeAll(w *text.Writer, items []value.Value, separator value.Value, at text.Place) {
	for i := 0; i < len(items) && w.Len() <= text.MaxSize; i++ {
		if i > 0 {
			write(w, separator, at)
		}
		write(w, items[i], at)
	}
}

func join(args values, at text.Place) (value.Value, error) {
	list, separator := args[0], args[1]
	if list.Scalar() { // as in: .list | join ", "
		list, separator = separator, list
	}
	if list.Kind != value.List && list.Kind != value.Null {
		return list, fmt.Errorf("takes a list, not %s", list.Kind)
	}
	return joined(list.Items, separator, at)
}

func concatenate(args values, at text.Place) (value.Value, error) {
	var spaced values
	for i, arg := range args {
		if i > 0 && arg.Kind > value.String && args[i-1].Kind > value.String {
			spaced = append(spaced, value.NewString(" ", at)) // as fmt.Sprint does
		}
		spaced = append(spaced, arg)
	}
	return joined(spaced, value.Value{}, at)
}

func printLine(args values, at text.Place) (value.Value, error) {
	line, err := joined(args, value.NewString(" ", at), at)
	if err != nil {
		return line, err
	}
	return concatenate(values{line, value.NewString("\n", at)}, at)
}

func escaped(escape func(string) string) body {
	return func(args values, at text.Place) (value.Value, error) {
		plain, err := concatenate(args, at)
		return derived(value.NewString(escape(plain.Text), at), args), err
	}
}

func joined(items values, separator value.Value, at text.Place) (value.Value, error) {
	var w text.Writer
	writeAll(&w, items, separator, at)
	if w.Len() > text.MaxSize {
		return value.Value{}, errTooLarge
	}
	// A text that keeps doubling would fill the memory with spans long before it is too large.
	const mostSpans = 1 << 14
	result := value.FromTraced(w.Traced())
	if len(result.Spans) > max(mostSpans, 8*len(items)) {
		return derived(value.NewString(result.Text, at), values{result}), nil
	}
	return result, nil
}

func printf(args values, at text.Place) (value.Value, error) {
	format, operands, longest := args[0].Text, make([]any, len(args)-1), 0
	if param := derived(value.NewString("", at), args[:1]).Spans[0].Param; param != "" {
		return args[0], fmt.Errorf("the format must be the template's own text, not the param %s", param)
	}
	for i, arg := range args[1:] {
		printed, err := concatenate(values{arg}, at)
		if err != nil {
			return printed, err
		}
		operands[i], longest = native(arg.Kind, printed), max(longest, len(printed.Text))
	}
	for _, verb := range strings.Split(format, "%")[1:] {
		flags := verb[:len(verb)-len(strings.TrimLeft(verb, "+-# 0123456789.[]*"))]
		if len(flags) > 8 || strings.Contains(flags, "*") {
			return args[0], errors.New("a width must be a short number")
		}
		// No width or precision is larger than all the digits read as one number.
		width, _ := strconv.Atoi(strings.Map(keepDigit, flags))
		longest = max(longest, width)
	}
	if strings.Count(format, "%")*longest > text.MaxSize {
		return args[0], errTooLarge
	}
	return derived(value.NewString(fmt.Sprintf(format, operands...), at), args), nil
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

func native(kind value.Kind, printed value.Value) any {
	if n, err := strconv.ParseInt(printed.Text, 10, 64); kind == value.Number && err == nil {
		return n
	}
	if f, ok := printed.Float(); kind == value.Number && ok {
		return f
	}
	if b, ok := printed.Boolean(); kind == value.Bool && ok {
		return b
	}
	return printed.Text
}
