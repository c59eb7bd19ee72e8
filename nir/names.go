package nir

import (
	"maps"
	"slices"
	"strconv"
)

// names numbers strings from 1.
type names struct {
	list []string
	ids  map[string]int
}

// intern returns the number of name, or 0 if limit names are already taken.
func (n *names) intern(name string, limit int) int {
	if id, ok := n.ids[name]; ok || len(n.list) == limit {
		return id
	}
	if n.ids == nil {
		n.ids = map[string]int{}
	}
	n.list = append(n.list, name)
	n.ids[name] = len(n.list)
	return len(n.list)
}

func (n *names) name(id int) string {
	if id == 0 {
		return ""
	}
	return n.list[id-1]
}

func (n *names) clone() names { return names{slices.Clone(n.list), maps.Clone(n.ids)} }

// freeName returns name, with a suffix if a symbol already has it. The suffix
// starts from the number of symbols, so that many clashes need no long search.
func (m *Module) freeName(name string) string {
	free := name
	for n := len(m.symbols); m.symbols[free] != nil; n++ {
		free = name + "." + strconv.Itoa(n)
	}
	return free
}
