package mx

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/source"
)

type reader struct {
	*Graph
	diags      *source.Diagnostics
	components map[*tsx.Function]*Component
	named      map[*tsx.Binding]*Component
	constants  map[*tsx.Binding]tsx.Expr // what each const is declared as
	defaults   map[*tsx.Binding]tsx.Expr // of parameters and patterns
	signals    map[*tsx.Binding]*State   // by getter and by setter
	events     map[*tsx.Binding]bool
	placed     map[tsx.Node]bool // the uses of the API that stand where they may
	live       map[tsx.Node]*Component
	inTree     map[tsx.Node]bool // the JSX that is part of a view already
}

// Read finds the facts of a program, which may have had errors of its own.
func Read(program *tsx.Program, diags *source.Diagnostics) *Graph {
	r := &reader{
		Graph: &Graph{Program: program, Folder: filepath.Dir(program.Entry.File.Name()), Payloads: map[*tsx.Binding]Type{}}, diags: diags,
		components: map[*tsx.Function]*Component{}, named: map[*tsx.Binding]*Component{}, constants: map[*tsx.Binding]tsx.Expr{},
		defaults: map[*tsx.Binding]tsx.Expr{},
		signals:  map[*tsx.Binding]*State{}, events: map[*tsx.Binding]bool{},
		placed: map[tsx.Node]bool{}, live: map[tsx.Node]*Component{}, inTree: map[tsx.Node]bool{},
	}
	r.nameRemovedAPI()
	for _, m := range program.Modules {
		r.Sources = append(r.Sources, r.source(m))
	}
	r.Root = program.Entry.Export("default")
	r.findComponents()
	r.RootComponent = r.componentOf(r.Root)
	for _, step := range []func(*Source){r.readStores, r.readComponents, r.readFunctions, r.readViews, r.readMids, r.lint} {
		for _, s := range r.Sources {
			step(s)
		}
	}
	r.readEntry()
	r.importSheets(program.Entry, map[*tsx.Module]bool{})
	return r.Graph
}

func (r *reader) errorf(code string, at tsx.Node, format string, args ...any) *source.Diagnostic {
	return r.diags.Errorf(code, Span(at.Pos()), format, args...)
}

func (r *reader) warnf(code string, at tsx.Node, format string, args ...any) *source.Diagnostic {
	d := r.errorf(code, at, format, args...)
	d.Severity = source.Warning
	return d
}

// DidYouMean is the hint for a name that is close to a known one, or "".
func DidYouMean(name string, known []string) string {
	if near := source.Closest(name, slices.Values(known)); near != "" {
		return "did you mean '" + near + "'?"
	}
	return ""
}

// textAt returns the source from a position on.
func (r *reader) textAt(pos source.Pos) []byte {
	if file := r.diags.Files.File(pos); file != nil {
		return file.Text()[file.Offset(pos):]
	}
	return nil
}

var removedName = regexp.MustCompile(`^morph(On|Emit)\b`)

// nameRemovedAPI gives a better code to the errors for names that 'morph' once had.
func (r *reader) nameRemovedAPI() {
	for i, d := range r.diags.List {
		if name := removedName.Find(r.textAt(d.Span.Start)); name != nil {
			r.diags.List[i] = source.Diagnostic{
				Code: "mx-api-removed", Span: d.Span, Message: string(name) + " no longer exists",
				Hint: "export a morphEvent(), and use its on and emit",
			}
		}
	}
}

// relative gives a file's path from the entry's folder.
func (r *reader) relative(name string) string { return relativeTo(r.Folder, name) }

func relativeTo(folder, name string) string {
	if inside, err := filepath.Rel(folder, name); err == nil {
		name = inside
	}
	return filepath.ToSlash(name)
}

var segment = regexp.MustCompile(`^[a-z0-9_]+$`)

func (r *reader) source(m *tsx.Module) *Source {
	s := &Source{Module: m, Path: r.relative(m.File.Name()), Namespace: "app"}
	for part := range strings.SplitSeq(strings.ToLower(strings.TrimSuffix(s.Path, path.Ext(s.Path))), "/") {
		if !segment.MatchString(part) {
			r.errorf("mx-naming", m.Body, "'%s' cannot be part of a module's namespace", part).Hint = "name files and folders with letters, digits and _"
		} else if part[0] >= '0' && part[0] <= '9' {
			part = "_" + part
		}
		s.Namespace += "::" + part
	}
	if i := slices.IndexFunc(r.Sources, func(other *Source) bool { return other.Namespace == s.Namespace }); i >= 0 {
		r.errorf("mx-naming", m.Body, "%s and %s both have the namespace %s", r.Sources[i].Path, s.Path, s.Namespace)
	}
	return s
}

func (r *reader) readStores(s *Source) {
	exported := map[*tsx.Binding]bool{}
	for _, name := range s.Module.ExportNames() {
		exported[s.Module.Export(name)] = true
	}
	for _, statement := range Statements(s.Module.Body.Body) {
		if call := cssLoad(statement); call != nil {
			s.Loads, r.placed[call] = append(s.Loads, call), true
		}
		declare, ok := statement.(*tsx.Declare)
		if !ok {
			continue
		}
		switch call, api := apiCall(declare.Value); {
		case api == "morphShared" && len(call.Args) > 1, api == "morphEvent" && len(call.Args) > 0:
		case api == "morphShared":
			store := r.state(declare, call, api)
			if r.placed[call] = store == nil || exported[store.Getter]; store != nil {
				s.Stores = append(s.Stores, store)
			}
		case api == "morphEvent":
			if name, ok := declare.Target.(*tsx.Name); ok {
				r.placed[call], r.events[name.Binding] = exported[name.Binding] && name.Binding.Kind == tsx.Const, true
				s.Events, r.Payloads[name.Binding] = append(s.Events, name.Binding), r.typeArgument(call)
			}
		}
	}
}

func (r *reader) readFunctions(s *Source) {
	for _, name := range s.Module.ExportNames() {
		b := s.Module.Export(name)
		if b == nil || b.Owner != s.Module.Body || r.named[b] != nil {
			continue
		}
		if _, isArrow := r.constants[b].(*tsx.Function); isArrow || b.Function != nil {
			if name == "default" {
				name = b.Name
			}
			s.Functions = append(s.Functions, Function{name, b})
		}
	}
}

// state reads a declaration of state or of a store. It returns nil after an error.
func (r *reader) state(declare *tsx.Declare, call *tsx.Call, api string) *State {
	var names []*tsx.Binding
	pattern, _ := declare.Target.(*tsx.ArrayPattern)
	if pattern != nil && pattern.Rest == nil && len(pattern.Elements) == 2 {
		for _, element := range pattern.Elements {
			if name, ok := element.(*tsx.Name); ok {
				names = append(names, name.Binding)
			}
		}
	}
	if len(names) != 2 || len(call.Args) > 1 {
		r.errorf("mx-state-pattern", declare, "%s takes one initial value, and its result must be bound as [value, setter]", api)
		return nil
	}
	state := &State{Declare: declare, Getter: names[0], Setter: names[1], Type: r.typeArgument(call)}
	if len(call.Args) == 1 {
		state.Init = call.Args[0]
		r.refuseStoredJSX(state.Init)
	}
	r.signals[state.Getter], r.signals[state.Setter] = state, state
	return state
}

func cssLoad(n tsx.Node) *tsx.Call {
	if call, ok := n.(*tsx.Call); ok {
		if member, ok := call.Callee.(*tsx.Member); ok && member.Key.Name == "load" && libraryName(member.Object, "morph") == "CSS" {
			return call
		}
	}
	return nil
}

// importSheets loads sheets in the order in which modules are evaluated.
func (r *reader) importSheets(m *tsx.Module, seen map[*tsx.Module]bool) {
	if m == nil || m.Library || seen[m] {
		return
	}
	seen[m] = true
	for _, in := range m.Imports {
		if r.importSheets(in.Module, seen); in.Asset != "" {
			r.loadSheet(in.Asset, in.Specifier, in)
		}
	}
	for _, call := range r.Sources[slices.Index(r.Program.Modules, m)].Loads {
		name, literal := "", false
		if len(call.Args) == 1 {
			name, literal = Text(call.Args[0])
		}
		if !literal {
			r.errorf("mx-css-file-missing", call, "CSS.load takes one path, written out")
			continue
		}
		r.warnf("mx-css-load-deprecated", call, "CSS.load is deprecated").Hint = "write: import '" + name + "'"
		r.loadSheet(filepath.Join(filepath.Dir(m.File.Name()), name), name, call)
	}
}

func (r *reader) loadSheet(name, written string, at tsx.Node) {
	if slices.ContainsFunc(r.Sheets, func(s *Sheet) bool { return s.Path == r.relative(name) }) {
		return
	}
	file, err := r.diags.Files.Load(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		r.errorf("mx-css-file-missing", at, "cannot read the sheet '%s': %v", written, err)
		return
	}
	r.Sheets = append(r.Sheets, &Sheet{r.relative(name), css.Parse(file, r.diags)})
}

func (r *reader) readEntry() {
	entry := r.Program.Entry
	if r.RootComponent == nil {
		var at tsx.Node = entry.Body
		if r.Root != nil {
			at = r.Root
		}
		r.errorf("mx-export", at, "the entry must have a component as its default export").Hint = "write: export default function App() { return <p>Hello</p> }"
	}
	config := entry.Export("windowConfig")
	if config == nil {
		return
	}
	if object, ok := r.constants[config].(*tsx.Object); ok {
		r.Window = r.windowConfig(object.Properties)
	} else {
		r.errorf("mx-windowconfig-type", config, "windowConfig must be a const that is an object literal")
	}
}

// WindowKeys are the settings of a window.
var WindowKeys = []string{"title", "width", "height", "minWidth", "minHeight", "maxWidth", "maxHeight"}

// CheckWindowValue returns what a setting must be, if value is not that.
func CheckWindowValue(key string, value any) (wanted string) {
	_, isText := value.(string)
	switch n, _ := value.(float64); {
	case key == "title" && !isText:
		return "a string"
	case key != "title" && (n < 1 || n > 16384 || n != float64(int(n))):
		return "a whole number from 1 to 16384"
	}
	return ""
}

func (r *reader) windowConfig(properties []*tsx.Property) map[string]any {
	config := map[string]any{}
	for _, p := range properties {
		var value any
		if text, ok := Text(p.Value); ok {
			value = text
		} else if literal, ok := p.Value.(*tsx.Literal); ok {
			value = literal.Value
		}
		if !slices.Contains(WindowKeys, p.Key.Name) {
			r.errorf("mx-windowconfig-key", r.keyOf(p), "a window has no setting '%s'", p.Key.Name).Hint = DidYouMean(p.Key.Name, WindowKeys)
		} else if wanted := CheckWindowValue(p.Key.Name, value); wanted != "" {
			r.errorf("mx-windowconfig-type", p.Value, "%s must be %s, written out", p.Key.Name, wanted)
		} else {
			config[p.Key.Name] = value
		}
	}
	return config
}

// KeyPos finds the name of a property or attribute. The tree has only the place of its value.
func KeyPos(files *source.FileSet, p *tsx.Property) source.Pos {
	const farthest = 200
	value := p.Value.Pos()
	walk.Inspect(p.Value, func(n tsx.Node) bool { value = min(value, n.Pos()); return JSX(n) == nil })
	file := files.File(value)
	end := file.Offset(value)
	if literal, ok := p.Value.(*tsx.Literal); ok && literal.Value == true && bytes.HasPrefix(file.Text()[end:], []byte(p.Key.Name)) {
		return value
	}
	start := max(0, end-len(p.Key.Name)-farthest)
	if at := bytes.LastIndex(file.Text()[start:end], []byte(p.Key.Name)); at >= 0 {
		return file.Pos(start + at)
	}
	return value
}

func (r *reader) keyOf(p *tsx.Property) tsx.At { return tsx.At(KeyPos(r.diags.Files, p)) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
