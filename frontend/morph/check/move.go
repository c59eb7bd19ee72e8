package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/source"
)

// The move check builds a control-flow graph of the events on the variables
// that a body moves, and looks for a path from a move to a use with no
// assignment between. It searches only where the variable is live, so many
// short-lived variables in one long body cost no more than they would apart.

// point is a node of the graph. One without a variable only joins paths.
type point struct {
	v          *facts.Var
	event      event
	at         source.Pos
	next, prev []*point
	live, seen *facts.Var // the last variable whose search marked this point
}

type event uint8

const (
	used event = iota
	moved
	assigned
)

func link(from, to *point) {
	from.next, to.prev = append(from.next, to), append(to.prev, from)
}

// exits says where control goes when it leaves a statement early. A return needs
// none: whatever is moved at a return is also moved on some path to thrown.
type exits struct{ thrown, broke, continued *point }

func newExits() exits { return exits{&point{}, &point{}, &point{}} }

type flowGraph struct {
	moves   map[*facts.Ref]bool
	uses    map[*facts.Var][]*point // has a key for each variable that is moved
	order   []*facts.Var            // of first use
	here    *point
	exits   exits
	finally int // how many finally blocks enclose this place
}

// checkMoves reports each use in fn of a variable that may have been moved.
func (c *checker) checkMoves(fn *body) {
	if fn.moves == nil {
		return
	}
	g := &flowGraph{moves: fn.moves, uses: map[*facts.Var][]*point{}, here: &point{}, exits: newExits()}
	for ref := range fn.moves {
		g.uses[ref.Var] = nil
	}
	g.stmt(fn.f.Body)
	for _, v := range g.order {
		markLive(v, g.uses[v])
		for _, p := range g.uses[v] {
			if p.event == moved {
				c.reportUsesAfter(p)
			}
		}
	}
}

// markLive marks the points from which a use of v can be reached without an assignment.
func markLive(v *facts.Var, uses []*point) {
	for work := append([]*point(nil), uses...); len(work) > 0; {
		p := work[len(work)-1]
		work = work[:len(work)-1]
		if p.live != v && (p.v != v || p.event != assigned) {
			p.live, work = v, append(work, p.prev...)
		}
	}
}

// reportUsesAfter reports the first use on each path from a move.
func (c *checker) reportUsesAfter(move *point) {
	v := move.v
	for work := append([]*point(nil), move.next...); len(work) > 0; {
		p := work[len(work)-1]
		work = work[:len(work)-1]
		if p.live != v || p.seen == v {
			continue
		}
		if p.seen = v; p.v != v {
			work = append(work, p.next...)
			continue
		}
		c.errorf("moved", c.wordAt(p.at), "'%s' may have been moved on line %d, so it cannot be used here", v.Name, c.Files.Position(move.at).Line).Hint =
			"assign it again first, or copy it with 'another' instead of moving it"
	}
}

func (g *flowGraph) add(e event, v *facts.Var, at source.Pos) {
	uses, tracked := g.uses[v]
	if !tracked {
		return
	}
	p := &point{v: v, event: e, at: at}
	g.join(p)
	if e == assigned {
		return
	}
	if g.uses[v] = append(uses, p); uses == nil {
		g.order = append(g.order, v)
	}
	if e == moved {
		link(p, g.exits.thrown) // an error can strike anywhere, and only a move makes that matter
	}
}

// join continues at p, which this path also reaches.
func (g *flowGraph) join(p *point) {
	link(g.here, p)
	g.here = p
}

// leave ends this path at p, and continues from a place that nothing reaches.
func (g *flowGraph) leave(p *point) {
	link(g.here, p)
	g.here = &point{}
}

func (g *flowGraph) expr(e facts.Expr) {
	if e == nil {
		return
	}
	facts.Walk(e, func(n facts.Node) bool {
		switch n := n.(type) {
		case *facts.Ref:
			if g.moves[n] {
				g.add(moved, n.Var, n.At)
			} else {
				g.add(used, n.Var, n.At)
			}
		case *facts.Closure:
			g.captures(n.Func, n.At)
		case *facts.Thread:
			g.captures(n.Func, n.At)
		case *facts.Match:
			g.match(n)
			return false
		}
		return true
	})
}

func (g *flowGraph) captures(f *facts.Func, at source.Pos) {
	for _, v := range f.Captures {
		g.add(used, v, at)
	}
}

func (g *flowGraph) stmt(s facts.Stmt) {
	switch s := s.(type) {
	case nil:
	case *facts.Block:
		for _, inner := range s.Stmts {
			g.stmt(inner)
		}
	case *facts.Declare:
		g.expr(s.Value)
		g.add(assigned, s.Var, s.At)
	case *facts.Assign:
		ref, whole := s.Place.(*facts.Ref)
		if !whole {
			g.expr(s.Place)
		}
		if g.expr(s.Value); whole {
			g.add(assigned, ref.Var, s.At)
		}
	case *facts.Step:
		g.expr(s.Place)
	case *facts.AtomicUpdate:
		g.expr(s.Value)
		g.add(used, s.Var, s.At)
	case *facts.Eval:
		g.expr(s.X)
	case *facts.Throw:
		g.expr(s.X)
		g.here = &point{}
	case *facts.Return:
		g.expr(s.X)
		g.here = &point{}
	case *facts.Break:
		g.leave(g.exits.broke)
	case *facts.Continue:
		g.leave(g.exits.continued)
	default:
		g.compound(s)
	}
}

func (g *flowGraph) compound(s facts.Stmt) {
	switch s := s.(type) {
	case *facts.If:
		end := &point{}
		for _, arm := range s.Arms {
			g.expr(arm.Cond)
			g.branch(end, func() { g.stmt(arm.Body) })
		}
		g.stmt(s.Else)
		g.join(end)
	case *facts.Loop:
		if s.Init != nil {
			g.stmt(s.Init)
		}
		g.loop(s.Cond, s.Cond != nil, s.Body, s.Step)
	case *facts.ForRange:
		g.expr(s.Low)
		g.expr(s.High)
		g.loop(nil, true, s.Body, nil)
	case *facts.ForEach:
		g.expr(s.X)
		g.loop(nil, true, s.Body, nil)
	case *facts.ParallelFor:
		g.parallelFor(s)
	case *facts.Switch:
		g.switchStmt(s)
	case *facts.Match:
		g.match(s)
	case *facts.Try:
		g.try(s)
	case *facts.Form:
		for _, arg := range s.Args {
			g.expr(arg)
		}
		if s.Form.RunsOnce {
			g.stmt(s.Bodies[0])
			return
		}
		for _, phase := range s.Phases {
			g.phase(phase)
		}
	}
}

func (g *flowGraph) phase(p facts.Phase) {
	head := &point{}
	g.join(head)
	for _, body := range p.Bodies {
		end := &point{}
		g.branch(end, func() { g.stmt(body) })
		g.join(end)
	}
	if p.Repeated {
		link(g.here, head)
	}
}

// branch adds a path from here to end that control may or may not take.
func (g *flowGraph) branch(end *point, path func()) {
	fork := g.here
	path()
	link(g.here, end)
	g.here = fork
}

func (g *flowGraph) loop(cond facts.Expr, canEnd bool, body, step facts.Stmt) {
	outer, head := g.exits, &point{}
	g.exits.broke, g.exits.continued = &point{}, &point{}
	g.join(head)
	if g.expr(cond); canEnd {
		link(g.here, g.exits.broke)
	}
	g.stmt(body)
	g.join(g.exits.continued)
	g.stmt(step)
	link(g.here, head)
	g.here, g.exits = g.exits.broke, outer
}

// parallelFor treats the body as uses of outer variables, which it can neither move nor assign.
func (g *flowGraph) parallelFor(s *facts.ParallelFor) {
	g.expr(s.Low)
	g.expr(s.High)
	facts.Walk(s.Body.Body, func(n facts.Node) bool {
		if ref, ok := n.(*facts.Ref); ok {
			g.add(used, ref.Var, ref.At)
		}
		return true
	})
	end := &point{}
	g.branch(end, func() { g.captures(s.Body, s.At) })
	g.join(end)
}

func (g *flowGraph) switchStmt(s *facts.Switch) {
	g.expr(s.X)
	outer, dispatch, hasDefault := g.exits, g.here, false
	g.exits.broke, g.here = &point{}, &point{}
	for _, section := range s.Sections {
		g.join(&point{})
		link(dispatch, g.here)
		g.stmt(section.Body)
		hasDefault = hasDefault || section.Label == nil
	}
	if g.join(g.exits.broke); !hasDefault {
		link(dispatch, g.here)
	}
	g.exits = outer
}

func (g *flowGraph) match(m *facts.Match) {
	for _, subject := range m.Subjects {
		g.stmt(subject)
	}
	end := &point{}
	for _, arm := range m.Arms {
		g.expr(arm.Cond)
		g.branch(end, func() {
			g.stmt(arm.Body)
			g.expr(arm.Value)
		})
	}
	if m.Exhaustive {
		g.here = &point{}
	}
	g.join(end)
}

func (g *flowGraph) try(s *facts.Try) {
	outer, inner := g.exits, g.exits
	if s.Finally != nil {
		inner = newExits()
	}
	dispatch, done := &point{}, &point{}
	link(g.here, dispatch)
	link(dispatch, inner.thrown)
	g.exits = exits{dispatch, inner.broke, inner.continued}
	g.stmt(s.Body)
	g.exits = inner
	for _, clause := range s.Catches {
		link(g.here, done)
		g.here = dispatch
		g.add(assigned, clause.Var, clause.Body.At)
		g.stmt(clause.Body)
	}
	g.join(done)
	if g.exits = outer; s.Finally != nil {
		after := &point{}
		g.finallyBlock(s.Finally, []passage{{done, after}, {inner.thrown, outer.thrown}, {inner.broke, outer.broke}, {inner.continued, outer.continued}})
		g.here = after
	}
}

// passage is one way through a finally block.
type passage struct{ from, to *point }

// maxSplitFinally is how deeply finally blocks may nest before their passages
// share one copy. That is cautious, but keeps the graph from doubling at each level.
const maxSplitFinally = 3

// finallyBlock adds a copy of the block for each passage, so that a path that
// enters with an error is not taken to carry on normally.
func (g *flowGraph) finallyBlock(block *facts.Block, passages []passage) {
	g.finally++
	var entry, exit *point
	for _, p := range passages {
		if p.from.prev == nil {
			continue
		}
		if entry == nil || g.finally <= maxSplitFinally {
			entry = &point{}
			g.here = entry
			g.stmt(block)
			exit = g.here
		}
		link(p.from, entry)
		link(exit, p.to)
	}
	g.finally--
}
