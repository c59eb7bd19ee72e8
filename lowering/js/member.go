package js

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// memberTable has what a class declares.
type memberTable struct {
	members   []*member
	byKey     map[memberKey]*member
	inherited *memberTable
}

type memberKey struct {
	key    tsx.Key
	static bool
}

// member is a method, a pair of accessors or, with none of them, a field.
type member struct {
	memberKey
	method, getter, setter *site
	constant               *tsx.Literal
	published              bool
}

func (m *member) functions() []*site {
	return slices.DeleteFunc([]*site{m.method, m.getter, m.setter}, func(s *site) bool { return s == nil })
}

func (m *member) isField() bool { return m.method == nil && m.getter == nil && m.setter == nil }

func (t *memberTable) own(key tsx.Key, static bool) *member { return t.byKey[memberKey{key, static}] }

func (t *memberTable) find(key tsx.Key, static bool) *member {
	for ; t != nil; t = t.inherited {
		if m := t.own(key, static); m != nil {
			return m
		}
	}
	return nil
}

// addMembers reports whether each key stands for one method, field or pair of accessors.
func (p *program) addMembers(t *memberTable, c *tsx.Class) (plain bool) {
	t.byKey, plain = map[memberKey]*member{}, true
	for _, declared := range c.Members {
		key := memberKey{declared.Key, declared.Static}
		m, again := t.byKey[key]
		if !again {
			m = &member{memberKey: key}
			t.byKey[key], t.members = m, append(t.members, m)
		}
		slot := map[tsx.PropertyKind]**site{tsx.MethodProperty: &m.method, tsx.GetProperty: &m.getter, tsx.SetProperty: &m.setter}[declared.Kind]
		pairs := (declared.Kind == tsx.GetProperty || declared.Kind == tsx.SetProperty) && m.method == nil && !m.isField()
		plain = plain && declared.Key.Computed == nil && (!again || pairs)
		if slot != nil {
			*slot = p.functionSite(declared.Value.(*tsx.Function), nil)
			(*slot).code.siblings = t
		}
	}
	return plain
}

// overload returns the instance that a call with n arguments goes to.
func (in *instance) overload(n int) *instance {
	if in.siblings == nil || !in.fn.Module.Library {
		return in
	}
	key := tsx.Key{Name: fmt.Sprint(in.fn.Name, "$", n)}
	for _, static := range []bool{false, true} {
		if m := in.siblings.own(key, static); m != nil {
			return m.method.code
		}
	}
	return in
}
