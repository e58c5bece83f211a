package review

// A Loosening is one way in which a change makes the gate let more through.
type Loosening struct {
	// Kind says what was loosened, such as "budget" or "waiver".
	Kind string `json:"kind"`
	// ID names it among its kind.
	ID string `json:"id"`
	// Message is a sentence that makes sense alone.
	Message string `json:"message"`
}
