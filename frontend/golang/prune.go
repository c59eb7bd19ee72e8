package golang

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// pruner empties the function bodies and tables of the standard library that the program cannot reach,
// before they are type-checked and built, which is most of the front end's work.
//
// It goes by names alone, so it keeps more than lowering will. A declaration is live if live code
// spells its name. A method is live if its type is, and live code selects its name from anything.
// Every declaration stays, with its type.
type pruner struct {
	l        *loader
	declared map[declaredName][]*declaration
	methods  map[declaredName][]*declaration // by the name of their type
	// selected has the names that live code selects, and waiting the methods of live types that have other names.
	selected map[string]bool
	waiting  map[string][]*declaration
	// reflects says that the program may call any exported method through reflect.
	reflects bool
	work     []*declaration
}

type declaredName struct {
	unit *unit
	name string
}

// declaration is a function, a type, one line of variables, or a group of constants.
type declaration struct {
	*fileScope
	node ast.Node
	live bool
}

// fileScope has what the names in one file may refer to.
type fileScope struct {
	unit      *unit
	imports   map[string]*unit
	searched  []*unit           // its own package, and those imported with a dot
	linknames map[string]string // by local name
}

func (l *loader) prune(units []*unit) {
	p := &pruner{
		l: l, declared: map[declaredName][]*declaration{}, methods: map[declaredName][]*declaration{},
		selected: map[string]bool{}, waiting: map[string][]*declaration{},
	}
	var all []*declaration
	for _, u := range units {
		for _, file := range u.files {
			all = append(all, p.declare(l.scopeOf(u, file), file)...)
		}
	}
	for _, d := range all {
		if d.isRoot() {
			p.keep(d)
		}
	}
	for ; len(p.work) > 0; p.work = p.work[1:] {
		p.follow(p.work[0])
	}
	for _, d := range all {
		if !d.live {
			d.empty()
		}
	}
}

func (l *loader) scopeOf(u *unit, file *ast.File) *fileScope {
	scope := &fileScope{unit: u, imports: map[string]*unit{}, searched: []*unit{u}, linknames: maps.Collect(linknames(file))}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		switch imported := l.resolve(u, path); {
		case spec.Name == nil:
			scope.imports[imported.Name] = imported
		case spec.Name.Name == ".":
			scope.searched = append(scope.searched, imported)
		default:
			scope.imports[spec.Name.Name] = imported
		}
	}
	return scope
}

func (p *pruner) declare(scope *fileScope, file *ast.File) (list []*declaration) {
	add := func(table map[declaredName][]*declaration, node ast.Node, names ...*ast.Ident) {
		list = append(list, &declaration{fileScope: scope, node: node})
		for _, name := range names {
			key := declaredName{scope.unit, name.Name}
			table[key] = append(table[key], list[len(list)-1])
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				add(p.declared, decl, decl.Name)
			} else {
				add(p.methods, decl, firstName(decl.Recv)...)
			}
		case *ast.GenDecl:
			var constants []*ast.Ident
			for _, spec := range decl.Specs {
				if t, ok := spec.(*ast.TypeSpec); ok {
					add(p.declared, t, t.Name)
				} else if v, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
					add(p.declared, v, v.Names...)
				} else if ok {
					constants = append(constants, v.Names...)
				}
			}
			if constants != nil {
				add(p.declared, decl, constants...)
			}
		}
	}
	return list
}

// firstName returns the name of a receiver's type, unless the receiver is malformed.
func firstName(receiver *ast.FieldList) []*ast.Ident {
	for _, field := range receiver.List {
		for node := range ast.Preorder(field.Type) {
			if name, ok := node.(*ast.Ident); ok {
				return []*ast.Ident{name}
			}
		}
	}
	return nil
}

// isRoot reports whether d may be needed though nothing spells its name. Lowering calls the runtime.
func (d *declaration) isRoot() bool {
	if !d.unit.Standard || d.unit.importer == nil || d.unit.ImportPath == "runtime" {
		return true
	}
	switch node := d.node.(type) {
	case *ast.FuncDecl:
		return node.Recv == nil && (node.Name.Name == "init" || node.Body != nil && d.linknames[node.Name.Name] != "")
	case *ast.ValueSpec:
		return slices.ContainsFunc(node.Values, mayCall)
	case *ast.TypeSpec:
		return node.Assign.IsValid() // methods may be declared on an alias
	}
	return false
}

func mayCall(e ast.Expr) (found bool) {
	ast.Inspect(e, func(n ast.Node) bool {
		_, isCall := n.(*ast.CallExpr)
		_, isFunc := n.(*ast.FuncLit)
		found = found || isCall
		return !found && !isFunc
	})
	return found
}

func (p *pruner) keep(list ...*declaration) {
	for _, d := range list {
		if !d.live {
			d.live, p.work = true, append(p.work, d)
		}
	}
}

func (p *pruner) mention(u *unit, name string) {
	key := declaredName{u, name}
	list, isFirstMention := p.declared[key]
	if !isFirstMention {
		return
	}
	delete(p.declared, key)
	p.keep(list...)
	for _, d := range p.methods[key] {
		if method := d.node.(*ast.FuncDecl).Name; p.selected[method.Name] || p.reflects && method.IsExported() {
			p.keep(d)
		} else {
			p.waiting[method.Name] = append(p.waiting[method.Name], d)
		}
	}
}

func (p *pruner) selects(name string) {
	if !p.selected[name] {
		p.selected[name] = true
		p.keep(p.waiting[name]...)
	}
}

func (p *pruner) follow(d *declaration) {
	ast.Inspect(d.node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			for _, u := range d.searched {
				p.mention(u, n.Name)
			}
			if name := d.linknames[n.Name]; name != "" {
				p.mentionLinkname(name)
			}
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok && d.imports[qualifier.Name] != nil {
				p.mention(d.imports[qualifier.Name], n.Sel.Name)
			}
			p.selects(n.Sel.Name)
			if !p.reflects && slices.Contains([]string{"Method", "MethodByName", "Methods"}, n.Sel.Name) && !isInternal(d.unit.ImportPath) {
				p.reflectOnMethods()
			}
		}
		return true
	})
}

// isInternal reports whether a package is part of how reflect works, and so no user of it.
func isInternal(path string) bool {
	return path == "reflect" || path == "runtime" || strings.HasPrefix(path, "internal/")
}

func (p *pruner) reflectOnMethods() {
	p.reflects = true
	for name, list := range p.waiting {
		if token.IsExported(name) {
			p.keep(list...)
		}
	}
}

func (p *pruner) mentionLinkname(name string) {
	if u, member := splitName(name, p.l.units); u != nil {
		outer, method, _ := strings.Cut(member, ".")
		p.mention(u, strings.Trim(outer, "(*)"))
		p.selects(method)
	}
}

// empty takes the body off a function, and the elements out of a literal whose type does not depend on them.
func (d *declaration) empty() {
	switch node := d.node.(type) {
	case *ast.FuncDecl:
		node.Body = nil
	case *ast.ValueSpec:
		for _, value := range node.Values {
			if address, ok := value.(*ast.UnaryExpr); ok {
				value = address.X
			}
			if literal, ok := value.(*ast.CompositeLit); ok && !countsItsElements(literal) {
				literal.Elts = nil
			}
		}
	}
}

func countsItsElements(literal *ast.CompositeLit) bool {
	array, ok := literal.Type.(*ast.ArrayType)
	if ok {
		_, ok = array.Len.(*ast.Ellipsis)
	}
	return ok
}
