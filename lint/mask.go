package lint

import "github.com/remoteclaw/promptscope/builder/secrets"

// Mask replaces every secret that it finds in s, those of the environment, and each of the known
// ones, with asterisks. Byte offsets and lines stay as they are.
func Mask(s string, known ...string) string { return secrets.Mask(s, known...) }
