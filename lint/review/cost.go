package review

// A Cost is what a change did to the largest request.
type Cost struct {
	Before Amount `json:"before"`
	After  Amount `json:"after"`
	// Estimate means that the tokens are estimated, as those of tools always are.
	Estimate bool `json:"estimate,omitempty"`
}

// An Amount is the size of a request. ToolChars and ToolTokens are the part of it that is tools.
type Amount struct {
	Chars      int `json:"chars"`
	Tokens     int `json:"tokens"`
	ToolChars  int `json:"toolChars"`
	ToolTokens int `json:"toolTokens"`
}
