package tokens

import (
	"slices"
)

// mergeLong counts the tokens of one long piece. It makes the merges that
// tiktoken-go makes (lowest rank first, leftmost on a tie), but takes them from
// a queue where tiktoken-go scans the whole piece for each.
func mergeLong(piece string, vocabulary table) int {
	size := int32(len(piece))
	// Parts are known by their first byte. rank is that of a part joined to the
	// next one, and next is size for the last part.
	previous, next, rank := make([]int32, size), make([]int32, size), make([]int32, size)
	known := map[string]int32{}
	queue := mergeQueue{waiting: map[int32]*run{}}
	rerank := func(part int32) {
		rank[part] = noRank
		if next[part] == size {
			return
		}
		joined := piece[part:next[next[part]]]
		r, ok := known[joined]
		if !ok {
			r = noRank
			if found, ok := vocabulary.find(joined); ok {
				r = int32(found)
			}
			if len(known) < memoEntries {
				known[joined] = r
			}
		}
		rank[part] = r
		if r != noRank {
			queue.push(r, part)
		}
	}
	for i := range size {
		previous[i], next[i] = i-1, i+1
	}
	for i := range size {
		rerank(i)
	}

	parts := len(piece)
	for len(queue.ranks) > 0 {
		r, part := queue.pop()
		if rank[part] != r {
			continue // a neighbour has merged since this was queued
		}
		gone := next[part]
		next[part], rank[gone] = next[gone], noRank
		if next[part] < size {
			previous[next[part]] = part
		}
		parts--
		rerank(part)
		if part > 0 {
			rerank(previous[part])
		}
	}
	return parts
}

const noRank = -1

// mergeQueue orders merges by rank, then by position. A list for each rank keeps
// the work local in memory, which one heap of millions would not.
type mergeQueue struct {
	ranks   []int32 // highest first
	waiting map[int32]*run
}

type run struct {
	parts    []int32
	unsorted bool
}

func (q *mergeQueue) push(rank, part int32) {
	r := q.waiting[rank]
	if r == nil {
		r = &run{}
		q.waiting[rank] = r
		i, _ := slices.BinarySearchFunc(q.ranks, rank, func(a, b int32) int { return int(b - a) })
		q.ranks = slices.Insert(q.ranks, i, rank)
	}
	r.unsorted = r.unsorted || len(r.parts) > 0 && part < r.parts[len(r.parts)-1]
	r.parts = append(r.parts, part)
}

func (q *mergeQueue) pop() (rank, part int32) {
	rank = q.ranks[len(q.ranks)-1]
	r := q.waiting[rank]
	if r.unsorted {
		slices.Sort(r.parts)
		r.unsorted = false
	}
	part, r.parts = r.parts[0], r.parts[1:]
	if len(r.parts) == 0 {
		delete(q.waiting, rank)
		q.ranks = q.ranks[:len(q.ranks)-1]
	}
	return rank, part
}
