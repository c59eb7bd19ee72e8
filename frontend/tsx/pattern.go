package tsx

import "github.com/grafana/sobek/ast"

// target reads what is assigned to or, with declares, initialized.
func (r *reader) target(e ast.Expression, declares bool) Expr {
	return r.nested(e, func() Node { return r.readTarget(e, declares) })
}

func (r *reader) readTarget(expression ast.Expression, declares bool) Expr {
	switch e := expression.(type) {
	case *ast.AssignExpression:
		return r.element(e.Left, e.Right, declares)
	case *ast.ArrayPattern:
		read := &ArrayPattern{At: r.at(e.LeftBracket), Elements: make([]Expr, len(e.Elements))}
		for i, element := range e.Elements {
			if element != nil {
				read.Elements[i] = r.target(element, declares)
			}
		}
		if e.Rest != nil {
			read.Rest = r.target(e.Rest, declares)
		}
		return read
	case *ast.ObjectPattern:
		return r.objectPattern(e, declares)
	case *ast.Identifier:
		found, _ := r.scope.lookup(e.Name.String())
		if declares {
			found.binding.state = ready
			return &Name{At: r.at(e.Idx), Binding: found.binding}
		}
		if found.imported {
			r.errorf("mx-js-op", r.at(e.Idx), "cannot assign to the import '%s'", e.Name)
		}
	}
	switch read := r.expr(expression).(type) {
	case *Member:
		r.noteStored(read.Key)
		r.members.changed = append(r.members.changed, use{read, r.module})
		return read
	case *Name:
		_, isName := expression.(*ast.Identifier)
		if !isName || read.Binding.Owner.Module.Library != r.module.Library {
			r.errorf("mx-js-op", read.At, "cannot assign to '%s', which belongs to another module", read.Binding.Name)
		}
		read.Binding.Assigned = read.Binding.Assigned || read.Binding.Kind != Const
		return read
	default:
		if !r.diags.HasErrors() {
			r.errorf("mx-js-op", startOf(read), "cannot assign to this")
		}
		return read
	}
}

func (r *reader) objectPattern(e *ast.ObjectPattern, declares bool) Expr {
	read := &ObjectPattern{At: r.at(e.LeftBrace)}
	for _, property := range e.Properties {
		p := &Property{Kind: FieldProperty}
		switch e := property.(type) {
		case *ast.PropertyShort:
			p.Key, p.Value = Key{Name: e.Name.Name.String()}, r.element(&e.Name, e.Initializer, declares)
		case *ast.PropertyKeyed:
			p.Key = r.propertyKey(e.Key, e.Computed)
			p.Value = r.target(e.Value, declares)
		}
		read.Properties = append(read.Properties, p)
	}
	if e.Rest != nil {
		read.Rest = r.target(e.Rest, declares)
	}
	return read
}

// noteTakenApart has the keys of an object pattern checked as members of the value.
func (r *reader) noteTakenApart(target, value Expr) {
	if pattern, isPattern := target.(*ObjectPattern); isPattern && !r.module.Library {
		for _, p := range pattern.Properties {
			if p.Key.Computed == nil {
				r.members.reads = append(r.members.reads, &Member{At: startOf(p.Value), Object: value, Key: p.Key})
			}
		}
	}
}

// element reads a target that may have a default, which runs before the target is initialized.
func (r *reader) element(target, fallback ast.Expression, declares bool) Expr {
	if fallback == nil {
		return r.target(target, declares)
	}
	value := r.named(fallback, r.nameOf(target))
	read := r.target(target, declares)
	return &Default{startOf(read), read, value}
}

// nameOf returns the name that a function gets by being assigned to target.
func (r *reader) nameOf(target ast.Expression) string {
	if id, isName := target.(*ast.Identifier); isName {
		return r.text.spelling(id)
	}
	return ""
}
