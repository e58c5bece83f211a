package tokens

import "sort"

// A table is a vocabulary sorted by token, searched in place so that start-up
// parses nothing. Its layout, in little-endian 24-bit numbers, is: the number of
// tokens; an offset and a rank for each; the offset of the end; the tokens' bytes.
type table struct {
	size   int
	index  string
	tokens string
}

const entryBytes = 6

func openTable(data string) table {
	size := uint24(data)
	end := 3 + size*entryBytes + 3
	return table{size: size, index: data[3:end], tokens: data[end:]}
}

func uint24(s string) int { return int(s[0]) | int(s[1])<<8 | int(s[2])<<16 }

func (t table) token(i int) string {
	return t.tokens[uint24(t.index[i*entryBytes:]):uint24(t.index[(i+1)*entryBytes:])]
}

func (t table) rank(i int) int { return uint24(t.index[i*entryBytes+3:]) }

func (t table) find(token string) (rank int, ok bool) {
	i := sort.Search(t.size, func(i int) bool { return t.token(i) >= token })
	if i == t.size || t.token(i) != token {
		return 0, false
	}
	return t.rank(i), true
}

// addPrefixes adds every token that s starts with to ranks. Known remembers the
// searches for short prefixes, which are the dearest and come up again and again.
func (t table) addPrefixes(s string, ranks map[string]int, known map[string][2]int32) {
	const short = 4
	// The tokens from low to high all start with s[:n].
	low, high := 0, t.size
	for n := 0; n < len(s) && low < high; n++ {
		if n < short {
			if found, ok := known[s[:n+1]]; ok {
				low, high = int(found[0]), int(found[1])
				continue
			}
		}
		firstAtLeast := func(b int) int {
			return low + sort.Search(high-low, func(i int) bool {
				token := t.token(low + i)
				return len(token) > n && int(token[n]) >= b
			})
		}
		low = firstAtLeast(int(s[n]))
		high = firstAtLeast(int(s[n]) + 1)
		if low < high && len(t.token(low)) == n+1 {
			ranks[t.token(low)] = t.rank(low)
		}
		if n < short {
			known[s[:n+1]] = [2]int32{int32(low), int32(high)}
		}
	}
}
