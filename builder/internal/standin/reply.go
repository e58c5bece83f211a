package standin

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"

	"github.com/aws/smithy-go/eventstream"
)

type object = map[string]any

// with returns a copy of base that has the fields of more.
func with(base, more object) object {
	merged := maps.Clone(base)
	maps.Copy(merged, more)
	return merged
}

// A framing is how a reply's events are written, named by its content type.
type framing string

const (
	plainJSON    framing = "application/json"
	jsonLines    framing = "application/x-ndjson"
	serverEvents framing = "text/event-stream"
	awsEvents    framing = "application/vnd.amazon.eventstream"
)

type event struct {
	name string
	data any
}

type reply struct {
	framing framing
	events  []event
	// trailer follows the last event.
	trailer string
}

func single(f framing, data any) reply { return reply{framing: f, events: []event{{data: data}}} }

// typedEvents is a stream whose events are named by their "type".
func typedEvents(events ...object) reply {
	r := reply{framing: serverEvents}
	for _, data := range events {
		r.events = append(r.events, event{fmt.Sprint(data["type"]), data})
	}
	return r
}

// write ignores errors: a client may hang up once it has read enough.
func (r reply) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", string(r.framing))
	for _, e := range r.events {
		data, _ := json.Marshal(e.data)
		switch {
		case r.framing == awsEvents:
			writeAWSEvent(w, e.name, data)
		case r.framing != serverEvents:
			_, _ = fmt.Fprintf(w, "%s\n", data)
		case e.name == "":
			_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
		default:
			_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", e.name, data)
		}
	}
	_, _ = io.WriteString(w, r.trailer)
}

func writeAWSEvent(w io.Writer, name string, data []byte) {
	headers := eventstream.Headers{
		{Name: ":message-type", Value: eventstream.StringValue("event")},
		{Name: ":event-type", Value: eventstream.StringValue(name)},
		{Name: ":content-type", Value: eventstream.StringValue(plainJSON)},
	}
	_ = eventstream.NewEncoder().Encode(w, eventstream.Message{Headers: headers, Payload: data})
}
