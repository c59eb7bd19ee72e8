package nir_test

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/nir/text"
)

// Memory for each instruction is a published figure, so these grow only on purpose.
func TestSizes(t *testing.T) {
	if unsafe.Sizeof(uintptr(0)) != 8 {
		t.Skip("the sizes are for 64-bit machines")
	}
	got := [...]uintptr{unsafe.Sizeof(nir.Instr{}), unsafe.Sizeof(nir.Value{}), unsafe.Sizeof(nir.Use{}), unsafe.Sizeof(nir.Edge{}), unsafe.Sizeof(nir.Block{})}
	if want := [...]uintptr{112, 32, 40, 48, 112}; got != want {
		t.Errorf("Instr, Value, Use, Edge and Block take %v bytes, want %v", got, want)
	}
}

// checkLinks compares the use lists, predecessors and ids of f with what its instructions say.
func checkLinks(t *testing.T, f *nir.Func) {
	t.Helper()
	uses, preds, ids := map[*nir.Value][]*nir.Use{}, map[*nir.Block]int{}, map[int]*nir.Value{}
	for in := range f.Instrs() {
		for use := range in.Operands() {
			uses[use.Value()] = append(uses[use.Value()], use)
			arg := in.Arg
			if use.Edge() != nil {
				arg = use.Edge().Arg
			}
			if use.User() != in || arg(use.Index()) != use.Value() {
				t.Fatalf("a use in `%s` does not know its place", in.Op())
			}
		}
		for i, e := range in.Edges() {
			if preds[e.To()]++; e.Index() != i || !slices.Contains(e.To().Preds(), e) {
				t.Fatalf("an edge of `%s` does not know its place", in.Op())
			}
		}
	}
	for v, want := range uses {
		got := slices.Collect(v.Uses())
		if len(got) != len(want) || !slices.Contains(want, got[0]) || ids[v.ID()] != nil || v.ID() >= f.NumValues() {
			t.Fatalf("value %d has %d uses, want %d; or its id is not its own", v.ID(), len(got), len(want))
		}
		ids[v.ID()] = v
	}
	for b := range f.Blocks() {
		if len(b.Preds()) != preds[b] {
			t.Fatalf("block %s has %d predecessors, want %d", b.Name, len(b.Preds()), preds[b])
		}
	}
}

func TestCloneSharesNothing(t *testing.T) {
	for seed := range uint64(50) {
		m := gen.Module(seed)
		want, clone := text.String(m), m.Clone()
		for _, g := range m.Globals() {
			clear(g.Init)
			clear(g.Relocs)
		}
		for _, f := range m.Funcs() {
			clear(f.Sig.Params)
			for in := range f.Instrs() {
				clear(in.Targets())
				in.Remove()
			}
		}
		if err := nir.Verify(clone); err != nil || text.String(clone) != want {
			t.Fatalf("seed %d: the clone differs: %v", seed, err)
		}
		for _, f := range clone.Funcs() {
			checkLinks(t, f)
			f.Renumber()
			checkLinks(t, f)
		}
		if text.String(clone) != want {
			t.Fatalf("seed %d: the text depends on ids", seed)
		}
	}
}

func TestClonerPeelsALoop(t *testing.T) {
	f := parse(t, `func @f(%n: i8) -> i8 {
		jump loop(0)
	loop(%i: i8):
		%j = add %i, %n
		switch %j, loop(%j) [0: done(%i)]
	done(%r: i8):
		ret %r
	}`).Func("f")
	enter := f.Entry().Succs()[0]
	loop, cloner := enter.To(), nir.NewCloner(f)
	cloner.Map(f.Params()[0], f.Int(nir.I8, 7))
	cloner.Blocks([]*nir.Block{loop}, f.Entry())
	enter.Redirect(cloner.Block(loop), enter.Args()...)
	back := cloner.Block(loop).Succs()[0]
	back.Redirect(loop, back.Args()...)
	checkLinks(t, f)
	wantText(t, f, `func @f(%n: i8) -> i8 {
	entry:
		jump loop(0)
	loop(%i: i8):
		%j = add %i, 7
		switch %j, loop.1(%j) [0: done(%i)]
	loop.1(%i.1: i8):
		%j.1 = add %i.1, %n
		switch %j.1, loop.1(%j.1) [0: done(%i.1)]
	done(%r: i8):
		ret %r
	}`)
}

func TestEdits(t *testing.T) {
	f := parse(t, `func @f(%a: i8) -> i8 {
		%b = call @f(%a) to choose unwind join(1, 2, 3)
	choose:
		%c = add %b, 0
		switch %c, join(%a, %a, %a) [1: join(4, 5, 6), 2: join(%c, %b, %c)]
	join(%x: i8, %y: i8, %z: i8):
		%sum = add %x, %z
		ret %sum
	}`).Func("f")
	blocks := slices.Collect(f.Blocks())
	choice, join := blocks[1].Terminator(), blocks[2]
	for _, edit := range []func(){
		func() { choice.RemoveEdge(choice.Edge(1)) },
		func() { join.RemoveParams(func(p *nir.Value) bool { return !p.HasUses() }) },
		func() { choice.Prev().ReplaceWith(choice.Prev().Arg(0)) },
		func() { choice.Edge(0).Split() },
		func() { blocks[0].First().DropUnwindEdge() },
		func() { nir.AtEnd(join, nir.Pos{}).Jump(join.SplitBefore(join.Terminator())) },
	} {
		edit()
		checkLinks(t, f)
	}
	wantText(t, f, `func @f(%a: i8) -> i8 {
	entry:
		%b = call @f(%a)
		jump choose
	choose:
		switch %b, join [2: join.1(%b, %b)]
	join:
		jump join.1(%a, %a)
	join.1(%x: i8, %z: i8):
		%sum = add %x, %z
		jump join.2
	join.2:
		ret %sum
	}`)
}

func TestWhatMayBeRemovedMergedAndSpeculated(t *testing.T) {
	type answers struct{ removable, mergeable, speculatable bool }
	for line, want := range map[string]answers{
		"add %a, %a":                 {true, true, true},
		"sdiv %a, 3":                 {true, true, true},
		"sdiv %a, %a":                {false, true, false},
		"sdiv %a, 0":                 {false, true, false},
		"sdiv %a, %a nonzero":        {true, true, false},
		"sdiv %a, -1 nooverflow":     {true, true, false},
		"load i8 %p":                 {true, false, false},
		"alloc 8":                    {true, false, false},
		"atomic_load i8 %p":          {false, false, false},
		"store %p, %a":               {false, false, false},
		"call @pure()":               {true, true, false},
		"call @spins()":              {false, false, false},
		"call_indirect @pure()":      {false, false, false},
		"op known.pure() -> i8":      {true, true, false},
		"op known.pure() -> !handle": {true, false, false},
		"op unknown.family()":        {false, false, false},
	} {
		in := parse(t, `family known.pure effects()
			import func @pure() effects()
			import func @spins() effects(diverges)
			func @f(%a: i32, %p: ptr) {`+line+"\nret }").Func("f").Entry().First()
		if got := (answers{in.Removable(), in.Mergeable(), in.Speculatable()}); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestATakenNameGetsASuffix(t *testing.T) {
	m := nir.NewModule()
	symbols := []nir.Symbol{m.NewGlobal("x.2", 0, 1), m.NewFunc("x", nir.Signature{}), m.NewGlobal("x", 0, 1), m.NewFunc("x", nir.Signature{})}
	for _, s := range symbols {
		if m.Lookup(s.Name()) != s {
			t.Errorf("two symbols are named %s", s.Name())
		}
	}
}

func TestSymbolsKeepTheirIDs(t *testing.T) {
	m := nir.NewModule()
	gone, kept := m.NewFunc("gone", nir.Signature{}), m.NewGlobal("kept", 8, 8)
	m.RemoveSymbols(func(s nir.Symbol) bool { return s == gone })
	later := m.NewFunc("gone", nir.Signature{})
	if gone.ID() != 0 || kept.ID() != 1 || later.ID() != 2 || m.NumSymbols() != 3 {
		t.Errorf("the ids are %d, %d and %d, of %d", gone.ID(), kept.ID(), later.ID(), m.NumSymbols())
	}
	clone := m.Clone()
	if ids := []int{clone.Lookup("kept").ID(), clone.Lookup("gone").ID()}; ids[0] == ids[1] || slices.Max(ids) >= clone.NumSymbols() {
		t.Errorf("a clone has the ids %v, of %d", ids, clone.NumSymbols())
	}
}
