package nir

// Family is a semantic family: a kind of operation that a package owns.
type Family struct {
	Name    string  // a dotted id, such as "geo.distance"
	Effects Effects // all that generic passes know of it
}

// Family returns the module's family of that name. A new one has all effects.
func (m *Module) Family(name string) *Family {
	for _, family := range m.families {
		if family.Name == name {
			return family
		}
	}
	family := &Family{Name: name, Effects: AllEffects}
	m.families = append(m.families, family)
	return family
}

// Families returns the families in order of first mention.
func (m *Module) Families() []*Family { return m.families }

// Operation is what an [OpDomain] instruction carries through optimization to
// route selection. Copies of an instruction share it, so it never changes.
type Operation struct {
	Family *Family
	Attrs  Record
	Hint   string // where it should run, such as "gpu"; "" for no preference
}

// Datum is a tree of constants: an Int, Float, String, List, Record or *Func.
// A function named in one is kept alive, and keeps its signature.
type Datum interface{ isDatum() }

type (
	// Int is an integer datum.
	Int int64
	// Float is a floating-point datum.
	Float float64
	// String is a datum of any bytes.
	String string
	// List is a sequence of data.
	List []Datum
	// Record is a sequence of named data.
	Record []Field
)

// Field is one entry of a [Record].
type Field struct {
	Name  string
	Value Datum
}

func (Int) isDatum()    {}
func (Float) isDatum()  {}
func (String) isDatum() {}
func (List) isDatum()   {}
func (Record) isDatum() {}
func (*Func) isDatum()  {}

// Get returns the field with that name, or nil.
func (r Record) Get(name string) Datum {
	for _, field := range r {
		if field.Name == name {
			return field.Value
		}
	}
	return nil
}

// mapFuncs returns a copy of d with each function replaced by what to gives for it.
func mapFuncs(d Datum, to func(*Func) *Func) Datum {
	switch d := d.(type) {
	case *Func:
		return to(d)
	case List:
		list := make(List, len(d))
		for i, item := range d {
			list[i] = mapFuncs(item, to)
		}
		return list
	case Record:
		record := make(Record, len(d))
		for i, field := range d {
			record[i] = Field{field.Name, mapFuncs(field.Value, to)}
		}
		return record
	}
	return d
}

// VisitFuncs calls visit for each function that d names.
func VisitFuncs(d Datum, visit func(*Func)) {
	switch d := d.(type) {
	case *Func:
		visit(d)
	case List:
		for _, item := range d {
			VisitFuncs(item, visit)
		}
	case Record:
		for _, field := range d {
			VisitFuncs(field.Value, visit)
		}
	}
}

// Artifact is a named constant that a package hands to its runtime, such as a shader.
type Artifact struct {
	Domain, Name string
	Value        Datum
}

// DefinesArtifact names an artifact that is a List of Strings: macros for the runtime's C++.
const DefinesArtifact = "defines"

// Artifact returns the artifact of that domain and name, or nil.
func (m *Module) Artifact(domain, name string) *Artifact {
	for _, a := range m.Artifacts {
		if a.Domain == domain && a.Name == name {
			return a
		}
	}
	return nil
}
