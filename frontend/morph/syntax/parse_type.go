package syntax

func (p *parser) typ() *Type {
	p.enter()
	t := &Type{}
	start := p.tok.start
	switch {
	case p.accept(kwMaybe):
		t.Kind, t.Elem = MaybeType, p.typ()
	case p.accept(kwMethod):
		t.Kind = BareMethodType
		if p.accept(lParen) {
			t.Kind = MethodType
			if p.tok.kind != rParen {
				t.Args = p.types()
			}
			p.expect(rParen)
			if p.accept(kwAs) {
				t.Elem = p.typ()
			}
		}
	case p.tok.kind == Name:
		t.Name = p.name()
		if p.accept(dot) {
			t.Module = new(t.Name)
			t.Name = p.name()
		}
		if p.tok.kind == Less {
			t.Args = p.typeArgs()
		}
		if p.tok.kind == lBracket && p.peek(1).kind == rBracket {
			p.halt("syntax", "'[]' cannot follow a type", "an array type is written 'Array<"+t.Name.Name+">'")
		}
	default:
		p.expected("a type")
	}
	t.span = p.from(start)
	p.leave()
	return t
}

func (p *parser) types() []*Type {
	list := []*Type{p.typ()}
	for p.accept(comma) {
		list = append(list, p.typ())
	}
	return list
}

func (p *parser) typeArgs() []*Type {
	p.next()
	args := p.types()
	if !p.acceptAngle() {
		p.expected("'>'")
	}
	return args
}

// acceptAngle reads one '>', which may be the start of a '>>' or '>>>'.
func (p *parser) acceptAngle() bool {
	switch p.tok.kind {
	case ShiftRightZero:
		p.tok.kind = ShiftRight
	case ShiftRight:
		p.tok.kind = Greater
	default:
		return p.accept(Greater)
	}
	p.tok.start++
	p.lastEnd = p.tok.start
	return true
}

// typeArgsInExpr reads type arguments after a name in an expression. A '<' opens
// them only if they parse and '(', '.' or ';' follows.
func (p *parser) typeArgsInExpr() []*Type {
	if p.tok.kind != Less {
		return nil
	}
	index, tok, lastEnd := p.index, p.tok, p.lastEnd
	ok := p.skipTypeArgs(0) &&
		(p.tok.kind == lParen || p.tok.kind == dot || p.tok.kind == semicolon || p.entry && p.tok.kind == EOF)
	p.index, p.tok, p.lastEnd = index, tok, lastEnd
	if !ok {
		return nil
	}
	return p.typeArgs()
}

// skipTypeArgs is typeArgs without building or reporting anything, as it runs
// at nearly every '<'.
func (p *parser) skipTypeArgs(depth int) bool {
	open := &p.lexemes[p.index]
	p.next()
	open.notTypeArgs = open.notTypeArgs || !p.skipTypes(depth+1) || !p.acceptAngle()
	return !open.notTypeArgs
}

func (p *parser) skipTypes(depth int) bool {
	for p.skipType(depth) {
		if !p.accept(comma) {
			return true
		}
	}
	return false
}

func (p *parser) skipType(depth int) bool {
	switch {
	case depth > 2*MaxDepth: // between the two limits, typ gives the refusal
		return false
	case p.accept(kwMaybe):
		return p.skipType(depth + 1)
	case p.accept(kwMethod):
		if !p.accept(lParen) {
			return true
		}
		closed := (p.tok.kind == rParen || p.skipTypes(depth+1)) && p.accept(rParen)
		return closed && (!p.accept(kwAs) || p.skipType(depth+1))
	}
	named := p.accept(Name) && (!p.accept(dot) || p.accept(Name))
	return named && (p.tok.kind != Less || p.skipTypeArgs(depth))
}

// steps reads `as A then B`, starting at the 'as'.
func (p *parser) steps() []Step {
	var steps []Step
	for len(steps) == 0 || p.tok.kind == kwThen {
		start := p.next().start
		step := Step{Parenthesized: p.accept(lParen)}
		step.Type = p.typ()
		if step.Parenthesized {
			p.expect(rParen)
		}
		step.span = p.from(start)
		steps = append(steps, step)
	}
	return steps
}

func (p *parser) signature() Signature {
	p.expect(lParen)
	mark := p.params.mark()
	for more := p.tok.kind != rParen; more; more = p.accept(comma) {
		name := p.name()
		p.expect(kwAs)
		p.params.push(Param{name, p.typ()})
	}
	p.expect(rParen)
	s := Signature{Params: p.params.take(mark)}
	if p.accept(kwAs) {
		s.Result = p.typ()
	}
	return s
}

func (p *parser) typeParams() []Param {
	if !p.accept(Less) {
		return nil
	}
	var params []Param
	for more := true; more; more = p.accept(comma) {
		param := Param{Name: p.name()}
		if p.accept(colon) {
			param.Type = p.typ()
		}
		params = append(params, param)
	}
	p.expect(Greater)
	return params
}
