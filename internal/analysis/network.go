package analysis

import "math"

// Unlimited is the capacity of an edge that no cut may cross.
const Unlimited = math.MaxInt32

// Network is a graph whose edges have capacities.
type Network struct {
	// leaving lists the edges of each node. Edges 2n and 2n+1 are each other's reverse.
	leaving [][]int
	edges   []pipe
}

type pipe struct{ to, room int }

// NewNetwork returns a network without edges.
func NewNetwork(nodes int) *Network { return &Network{leaving: make([][]int, nodes)} }

// Connect adds an edge.
func (n *Network) Connect(from, to, capacity int) {
	n.leaving[from] = append(n.leaving[from], len(n.edges))
	n.leaving[to] = append(n.leaving[to], len(n.edges)+1)
	n.edges = append(n.edges, pipe{to, capacity}, pipe{from, 0})
}

// MinimumCut returns the least capacity that parts two nodes, which must be small, and the fewest nodes
// that are then on the side of the source. It is Ford and Fulkerson's method, and uses up the network.
func (n *Network) MinimumCut(source, sink int) (capacity int, reached []bool) {
	reached = make([]bool, len(n.leaving))
	for n.augment(source, sink, reached) {
		capacity++
		clear(reached)
	}
	return capacity, reached
}

// augment sends one unit from a node to the sink, if some path has room.
func (n *Network) augment(from, sink int, reached []bool) bool {
	if from == sink {
		return true
	}
	reached[from] = true
	for _, i := range n.leaving[from] {
		if e := &n.edges[i]; e.room > 0 && !reached[e.to] && n.augment(e.to, sink, reached) {
			e.room--
			n.edges[i^1].room++
			return true
		}
	}
	return false
}
