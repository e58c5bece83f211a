// Package text reads, measures, locates and safely shows the text that
// promptscope handles. Every input goes through its one reader, so that a file
// means the same however an editor saved it.
package text
