package syntax

import (
	"strings"

	"github.com/morphc/morphc/source"
)

func (p *parser) exprFrom(start source.Pos) expr { return expr{node{p.from(start)}} }

func (p *parser) expr() Expr {
	p.enter()
	x := p.exprAfter(p.unary())
	p.leave()
	return x
}

// exprAfter reads the rest of an expression whose first operand is x.
func (p *parser) exprAfter(x Expr) Expr {
	x = p.binary(x, 1)
	if p.tok.kind != kwAs {
		return x
	}
	return NewCast(x, p.steps())
}

// pattern reads an expression that has no cast, whose 'then' would be ambiguous.
func (p *parser) pattern() Expr {
	p.enter()
	x := p.binary(p.unary(), 1)
	p.leave()
	return x
}

// binary applies to x the following operators that bind at least as tightly as
// loosest, by precedence climbing.
func (p *parser) binary(x Expr, loosest uint8) Expr {
	if precedence[p.tok.kind] < loosest {
		return x
	}
	mark := p.operations.mark()
	for precedence[p.tok.kind] >= loosest {
		op := p.next()
		y := p.binary(p.unary(), precedence[op.kind]+1)
		p.operations.push(Operation{op.kind, op.start, y})
	}
	return &Binary{p.exprFrom(x.Span().Start), x, p.operations.take(mark)}
}

func (p *parser) unary() Expr {
	switch p.tok.kind {
	case Minus, Not, Tilde, Another, Move, Await, AddressOf, ValueOf:
		op := p.next()
		p.enter()
		x := p.unary()
		p.leave()
		return &Unary{p.exprFrom(op.start), op.kind, x}
	}
	return p.postfix(p.primary())
}

func (p *parser) postfix(x Expr) Expr {
	mark := p.links.mark()
	for p.tok.kind == lParen || p.tok.kind == dot || p.tok.kind == lBracket {
		var link Link
		open := p.next()
		switch open.kind {
		case lParen:
			if link.Kind = CallLink; p.tok.kind != rParen {
				link.Args = p.exprList((*parser).argument)
			}
			p.expect(rParen)
		case dot:
			link.Kind, link.Name = MemberLink, p.name()
			link.TypeArgs = p.typeArgsInExpr()
		default:
			link.Kind, link.Args = IndexLink, p.exprList((*parser).rangeOrExpr)
			p.expect(rBracket)
		}
		link.span = p.from(open.start)
		p.links.push(link)
	}
	if p.links.mark() == mark {
		return x
	}
	return &Postfix{p.exprFrom(x.Span().Start), x, p.links.take(mark)}
}

// exprList reads one or more items separated by commas.
func (p *parser) exprList(item func(*parser) Expr) []Expr {
	mark := p.exprs.mark()
	for more := true; more; more = p.accept(comma) {
		p.exprs.push(item(p))
	}
	return p.exprs.take(mark)
}

func (p *parser) argument() Expr {
	if label := p.label(); label != nil {
		p.complain("argument-label", label.span, "the arguments of a call have no labels", "remove '"+label.Name+":'")
	}
	return p.expr()
}

func (p *parser) rangeOrExpr() Expr {
	low := p.expr()
	if !p.accept(dotDot) {
		return low
	}
	high := p.expr()
	return &Range{p.exprFrom(low.Span().Start), low, high}
}

func (p *parser) primary() Expr {
	start := p.tok.start
	switch p.tok.kind {
	case Name:
		name := p.name()
		if args := p.typeArgsInExpr(); args != nil {
			return &Generic{p.exprFrom(start), name, args}
		}
		return &p.idents.one(name)[0]
	case Int:
		value, _ := intValue(p.textOf(p.next()))
		return &IntLit{p.exprFrom(start), value}
	case Float:
		return p.floatLit()
	case String:
		value := p.stringValue()
		return &StringLit{p.exprFrom(start), value}
	case True, False, Null, This, Base:
		word := p.next().kind
		return &Keyword{p.exprFrom(start), word}
	case lParen:
		x := p.parenthesized()
		return &Paren{p.exprFrom(start), x}
	case lBracket:
		return p.arrayLit()
	}
	return p.keywordExpr()
}

func (p *parser) keywordExpr() Expr {
	start := p.tok.start
	switch {
	case p.accept(kwMethod):
		signature, body := p.signature(), p.block()
		return &Lambda{p.exprFrom(start), signature, body}
	case p.accept(kwThread):
		body := p.block()
		return &Thread{p.exprFrom(start), body}
	case p.accept(kwMatch):
		match := p.match(func(arm *Arm) {
			arm.Value = p.expr()
			p.endStatement()
		})
		return &MatchExpr{p.exprFrom(start), match}
	case p.accept(kwTypeof):
		x := p.parenthesized()
		return &Typeof{p.exprFrom(start), x}
	case p.accept(kwSizeof):
		p.expect(lParen)
		t := p.typ()
		p.expect(rParen)
		return &Sizeof{p.exprFrom(start), t}
	}
	p.expected("an expression")
	return &Keyword{p.exprFrom(start), Null}
}

func (p *parser) parenthesized() Expr {
	p.expect(lParen)
	x := p.expr()
	p.expect(rParen)
	return x
}

func (p *parser) floatLit() Expr {
	l := p.next()
	lit := &FloatLit{expr: p.exprFrom(l.start), Digits: strings.ReplaceAll(p.textOf(l), "_", "")}
	if last := len(lit.Digits) - 1; !isDigit(lit.Digits[last]) {
		lit.Digits, lit.Suffix = lit.Digits[:last], lit.Digits[last]
	}
	return lit
}

func (p *parser) stringValue() string {
	if p.tok.kind != String {
		p.expected("a string")
		return ""
	}
	return unquote(p.textOf(p.next()))
}

func (p *parser) arrayLit() Expr {
	start, mark := p.next().start, p.exprs.mark()
	for more := true; more && p.tok.kind != rBracket; more = p.accept(comma) {
		p.exprs.push(p.expr())
	}
	p.expect(rBracket)
	return &ArrayLit{p.exprFrom(start), p.exprs.take(mark)}
}

// match reads what follows the keyword; result reads what follows each 'then'.
func (p *parser) match(result func(*Arm)) Match {
	p.expect(lParen)
	m := Match{Subjects: p.exprList((*parser).expr)}
	p.expect(rParen)
	p.expect(lBrace)
	for p.inList() {
		var arm Arm
		start := p.tok.start
		if !p.accept(kwDefault) {
			arm.Patterns = p.exprList((*parser).pattern)
		}
		arm.span = p.from(start)
		p.expect(kwThen)
		result(&arm)
		m.Arms = append(m.Arms, arm)
	}
	p.expect(rBrace)
	return m
}
