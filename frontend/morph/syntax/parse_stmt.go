package syntax

import (
	"fmt"

	"github.com/morphc/morphc/source"
)

func (p *parser) stmtFrom(start source.Pos) stmt { return stmt{node{p.from(start)}} }

// items reads statements or declarations up to a closing brace or, in a switch,
// the next label. This is where the parser recovers from errors.
func (p *parser) items(inSwitch bool, item func() Stmt) []Stmt {
	mark := p.stmts.mark()
	for p.inList() && (!inSwitch || p.tok.kind != kwCase && p.tok.kind != kwDefault) {
		if p.accept(semicolon) {
			continue
		}
		start := p.index
		if s := item(); p.tok.kind == halted {
			p.recover(start)
		} else if s != nil {
			p.stmts.push(s)
		}
	}
	return p.stmts.take(mark)
}

// topLevel reads items up to the end of the text.
func (p *parser) topLevel(item func() Stmt) []Stmt {
	items := p.items(false, item)
	for p.tok.kind == rBrace {
		p.haltOnce("this '}' closes nothing", "")
		p.index++
		p.tok = p.lexemes[p.index]
		items = append(items, p.items(false, item)...)
	}
	return items
}

func (p *parser) braced(item func() Stmt) []Stmt {
	p.enter()
	open := p.tok
	p.expect(lBrace)
	items := p.items(false, item)
	if !p.accept(rBrace) && p.tok.kind != halted {
		p.halt("syntax", "expected '}', found "+p.found(),
			fmt.Sprintf("the '{' on line %d is never closed", p.file.Position(open.start).Line))
	}
	p.leave()
	return items
}

func (p *parser) block() *Block {
	start := p.tok.start
	stmts := p.braced(p.statement)
	return &Block{p.stmtFrom(start), stmts}
}

// body reads the statement that an if, a loop or an arm controls.
func (p *parser) body() Stmt {
	if p.tok.kind == lBrace {
		return p.block()
	}
	p.enter()
	s := p.statement()
	p.leave()
	return s
}

func (p *parser) statement() Stmt {
	start := p.tok.start
	switch p.tok.kind {
	case lBrace:
		return p.block()
	case semicolon:
		p.next()
		return &Block{stmt: p.stmtFrom(start)}
	case kwIf:
		return p.ifStmt()
	case kwFor, kwParallel:
		return p.forStmt()
	case kwSwitch:
		return p.switchStmt()
	case kwTry:
		return p.tryStmt()
	case kwStaticAssert:
		return p.assert()
	case kwWhile, kwMatch, kwThread, kwUnsafe, Break, Continue, kwReturn, kwThrow:
		return p.keywordStmt(p.next())
	}
	if form := p.formAt(p.tok, false); form != nil {
		return p.form(form)
	}
	if p.atDeclaration() {
		return p.declaration(inBlock)
	}
	s := p.simple()
	p.endStatement()
	return s
}

func (p *parser) keywordStmt(word lexeme) Stmt {
	switch word.kind {
	case kwWhile:
		cond, body := p.parenthesized(), p.body()
		return &While{p.stmtFrom(word.start), cond, body}
	case kwMatch:
		match := p.match(func(arm *Arm) { arm.Body = p.body() })
		return &MatchStmt{p.stmtFrom(word.start), match}
	case kwThread:
		body := p.block()
		return &ExprStmt{p.stmtFrom(word.start), &Thread{p.exprFrom(word.start), body}}
	case kwUnsafe:
		body := p.block()
		return &Unsafe{p.stmtFrom(word.start), body}
	case Break, Continue:
		p.endStatement()
		return &Jump{stmt{node{word.span()}}, word.kind}
	}
	var value Expr
	if word.kind == kwThrow || p.tok.kind != semicolon && p.tok.kind != rBrace {
		value = p.expr()
	}
	at := p.stmtFrom(word.start)
	p.endStatement()
	if word.kind == kwThrow {
		return &Throw{at, value}
	}
	return &Return{at, value}
}

// simple reads an assignment, an increment or a call.
func (p *parser) simple() Stmt {
	start := p.tok.start
	x := p.unary()
	switch {
	case p.is():
		return p.assignment(x, p.expr())
	case p.tok.kind == PlusPlus || p.tok.kind == MinusMinus:
		op := p.next().kind
		return &IncDec{p.stmtFrom(start), x, op}
	case p.atCompoundAssignment(0):
		return p.compoundAssignment(x)
	}
	x = p.exprAfter(x)
	ends := p.tok.kind == semicolon || p.tok.kind == rParen
	shown := p.entry && p.depth == 0 && (p.tok.kind == EOF || p.peek(1).kind == EOF)
	if ends && !shown && !hasEffect(x) {
		p.complain("unused-value", x.Span(), "this expression is not a statement", unusedHint(x))
	}
	return &ExprStmt{p.stmtFrom(start), x}
}

func (p *parser) assignment(target, value Expr) Stmt {
	at := p.stmtFrom(target.Span().Start)
	if name, ok := target.(*Ident); ok {
		return &VarDecl{stmt: at, Names: p.idents.one(*name), Value: value}
	}
	return &Assign{at, target, value}
}

// atCompoundAssignment reports whether a sign like '+=' is n tokens ahead.
func (p *parser) atCompoundAssignment(n int) bool {
	return p.tok.kind != halted && precedence[p.peek(n).kind] > precedence[Less] && p.peek(n+1).kind == assign
}

// compoundAssignment reports `x += y` and reads it as `x is x + y`.
func (p *parser) compoundAssignment(target Expr) Stmt {
	op := p.next()
	p.next()
	place := p.textOf(lexeme{start: target.Span().Start, end: target.Span().End})
	if len(place) > 40 {
		place = "x"
	}
	p.complain("no-equals", p.from(op.start), fmt.Sprintf("Morph has no '%s='", op.kind),
		fmt.Sprintf("write '%s is %s %s ...;'", place, place, op.kind))
	y := p.expr()
	// Sharing the target keeps the tree whole, but would double the work at
	// each level if it held statements itself.
	if _, plain := target.(*Ident); !plain {
		p.damaged = true
	}
	return p.assignment(target, &Binary{p.exprFrom(target.Span().Start), target, []Operation{{op.kind, op.start, y}}})
}

func hasEffect(x Expr) bool {
	switch x := x.(type) {
	case *Postfix:
		return x.Links[len(x.Links)-1].Kind == CallLink
	case *Unary:
		return x.Op == Await
	}
	return false
}

func unusedHint(x Expr) string {
	if b, ok := x.(*Binary); ok && b.Ops[len(b.Ops)-1].Op == Equal {
		return "'==' compares; assign with 'is'"
	}
	if p, ok := x.(*Postfix); ok && p.Links[len(p.Links)-1].Kind == MemberLink {
		return "to call a method, add '()'"
	}
	return "only a call or an 'await' can stand alone; keep a value with 'name is ...;'"
}

func (p *parser) ifStmt() Stmt {
	s := &If{}
	start := p.tok.start
	for p.accept(kwIf) {
		s.Branches = append(s.Branches, Branch{p.parenthesized(), p.body()})
		if !p.accept(kwElse) {
			break
		}
		if p.tok.kind != kwIf {
			s.Else = p.body()
			break
		}
	}
	s.span = p.from(start)
	return s
}

func (p *parser) forStmt() Stmt {
	start, parallel := p.tok.start, p.accept(kwParallel)
	p.expect(kwFor)
	p.expect(lParen)
	if p.tok.kind == Name && p.peek(1).kind == kwIn {
		name := p.name()
		p.next()
		over := p.rangeOrExpr()
		p.expect(rParen)
		body := p.body()
		return &ForIn{p.stmtFrom(start), parallel, name, over, body}
	}
	s := &For{Parallel: parallel}
	if p.tok.kind != semicolon {
		if s.Var = new(p.name()); !p.is() {
			p.halt("syntax", "expected 'is' or 'in', found "+p.found(), "write 'for (i is 0; i < n; i++)' or 'for (x in xs)'")
		}
		s.Init = p.expr()
	}
	if p.expect(semicolon); p.tok.kind != semicolon {
		s.Cond = p.expr()
	}
	if p.expect(semicolon); p.tok.kind != rParen {
		p.enter()
		s.Step = p.simple()
		p.leave()
	}
	p.expect(rParen)
	s.Body = p.body()
	s.span = p.from(start)
	return s
}

func (p *parser) switchStmt() Stmt {
	start := p.next().start
	s := &Switch{Subject: p.parenthesized()}
	p.enter()
	p.expect(lBrace)
	for p.inList() {
		section := Section{Keyword: p.tok.span()}
		if p.accept(kwCase) {
			section.Label = p.pattern()
		} else if !p.accept(kwDefault) {
			p.expected("'case' or 'default'")
		}
		p.expect(colon)
		section.Stmts = p.items(true, p.statement)
		s.Sections = append(s.Sections, section)
	}
	p.expect(rBrace)
	p.leave()
	s.span = p.from(start)
	return s
}

func (p *parser) tryStmt() Stmt {
	word := p.next()
	s := &Try{Body: p.block()}
	for p.tok.kind == kwCatch {
		clause := Catch{Keyword: p.next().span()}
		if p.expect(lParen); p.tok.kind != rParen {
			if p.peek(1).kind != rParen {
				clause.Type = p.typ()
			}
			if p.tok.kind == kwAs {
				p.halt("syntax", "expected a name, found 'as'", "here the type comes first: 'catch (Error e)'")
			}
			clause.Name = new(p.name())
		}
		p.expect(rParen)
		clause.Body = p.block()
		s.Catches = append(s.Catches, clause)
	}
	if p.accept(kwFinally) {
		s.Finally = p.block()
	} else if len(s.Catches) == 0 && p.entry && p.tok.kind == EOF {
		p.expected("'catch' or 'finally'")
	} else if len(s.Catches) == 0 {
		p.complain("syntax", word.span(), "a 'try' needs a 'catch' or a 'finally'", "")
	}
	s.span = p.from(word.start)
	return s
}

func (p *parser) assert() Stmt {
	start := p.next().start
	p.expect(lParen)
	s := &Assert{Cond: p.expr()}
	if p.accept(comma) {
		s.Message = p.stringValue()
	}
	p.expect(rParen)
	s.span = p.from(start)
	p.endStatement()
	return s
}
