//go:build !unix

package text

import "os"

func waitForData(*os.File) error { return nil }
