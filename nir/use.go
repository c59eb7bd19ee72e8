package nir

// Use is one operand of an instruction: an argument of its own or of one of its edges.
// A *Use is good until arguments are added to or removed from its list.
type Use struct {
	value *Value
	next  *Use
	link  **Use // the pointer that points here
	user  *Instr
	edge  int32 // index among the user's edges, or noEdge
	index int32
}

const noEdge = -1

// Value returns what is used.
func (u *Use) Value() *Value { return u.value }

// User returns the instruction that holds u.
func (u *Use) User() *Instr { return u.user }

// Edge returns the edge that u is an argument of, or nil.
func (u *Use) Edge() *Edge {
	if u.edge == noEdge {
		return nil
	}
	return u.user.Edge(int(u.edge))
}

// Index returns the place of u among the arguments of its edge or instruction.
func (u *Use) Index() int { return int(u.index) }

// Set makes u a use of v.
func (u *Use) Set(v *Value) {
	if u.value != nil {
		*u.link = u.next
		if u.next != nil {
			u.next.link = u.link
		}
	}
	if u.value = v; v == nil {
		u.next, u.link = nil, nil
		return
	}
	u.next, u.link = v.uses, &v.uses
	if u.next != nil {
		u.next.link = &u.next
	}
	v.uses = u
}

// operands is a list of uses. They are linked by address, so they move only here.
type operands struct{ list[Use] }

func (o *operands) add(user *Instr, edge int32, values ...*Value) {
	o.reserve(int(o.len) + len(values))
	uses := o.room()
	for _, v := range values {
		use := &uses[:o.len+1][o.len] // a spare one has no value
		use.user, use.edge, use.index = user, edge, int32(o.len)
		use.Set(v)
		o.len++
	}
}

// reserve makes room for n uses in all.
func (o *operands) reserve(n int) {
	if n <= int(o.cap) {
		return
	}
	old := o.all()
	uses := make([]Use, len(old), max(n, 2*len(old)))
	for i := range old {
		uses[i] = Use{user: old[i].user, edge: old[i].edge, index: int32(i)}
		uses[i].Set(old[i].value)
		old[i].Set(nil)
	}
	o.set(uses)
}

// filter drops the uses at the places for which drop is true.
func (o *operands) filter(drop func(i int) bool) {
	uses, kept := o.all(), 0
	for i := range uses {
		if !drop(i) {
			if kept != i {
				uses[kept].Set(uses[i].value)
			}
			kept++
		}
	}
	o.truncate(kept)
}

func (o *operands) truncate(n int) {
	for uses, i := o.all(), n; i < len(uses); i++ {
		uses[i].Set(nil)
	}
	o.len = uint32(n)
}

func (o *operands) values() []*Value {
	values := make([]*Value, o.len)
	for i := range values {
		values[i] = o.all()[i].value
	}
	return values
}
