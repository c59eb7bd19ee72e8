package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// thunks is the state of the lowerer for calls through reflect, which keeps arguments and results in a frame.
// The runtime's reflect.go has the other half.
type thunks struct {
	// callable is all the code that func values and method tables hold.
	callable []callable
	// callThunks has the thunk for each of callable, once reflect can call.
	callThunks []*nir.Func
	// sharedThunks has them by signature, for closures and for methods.
	sharedThunks [2]typeutil.Map

	frameThunks []frameThunk
	framed      int // how many descriptors have been looked at for those
}

type callable struct {
	code     *nir.Func
	sig      *types.Signature
	isMethod bool
}

type frameThunk struct {
	of   *descriptor
	code *nir.Func
}

// frame is the layout of a call: the receiver's word if any, the arguments, and the results from a multiple of a word.
type frame struct {
	params, results []kit.Place // without a base
	size            int64
}

func (l *lowerer) frameOf(sig *types.Signature, start int64) (fr frame) {
	fr.size = start
	place := func(tuple *types.Tuple) (places []kit.Place) {
		for _, shape := range l.shapesOf(tuple) {
			at := kit.RoundUp(fr.size, shape.Align)
			places, fr.size = append(places, kit.Place{Shape: shape, Mem: nir.Mem{Offset: at}}), at+shape.Size
		}
		fr.size = kit.RoundUp(fr.size, wordSize)
		return places
	}
	fr.params = place(sig.Params())
	fr.results = place(sig.Results())
	return fr
}

func (f *function) readAll(base *nir.Value, places []kit.Place) (values []kit.Value) {
	for _, place := range places {
		place.Mem.Base = base
		values = append(values, f.Read(place))
	}
	return values
}

func (f *function) writeAll(base *nir.Value, places []kit.Place, values []kit.Value) {
	for i, place := range places {
		place.Mem.Base = base
		f.Write(place, values[i])
	}
}

// findThunks adds the thunks that the live parts of reflect need.
func (l *lowerer) findThunks() {
	if l.isLive("reflect.MakeFunc") || l.reflectsOnMethods() {
		for _, d := range l.all[l.framed:] {
			if sig, ok := d.typ.Underlying().(*types.Signature); ok {
				l.frameThunks = append(l.frameThunks, frameThunk{d, l.addClosureCode(sig, l.frameThunk(sig))})
			}
		}
		l.framed = len(l.all)
	}
	if !l.isLive("runtime.reflectcall") {
		return
	}
	for _, c := range l.callable[len(l.callThunks):] {
		shared := &l.sharedThunks[pick(c.isMethod, 1, 0)]
		if shared.At(c.sig) == nil {
			shared.Set(c.sig, l.callThunk(c))
		}
		l.callThunks = append(l.callThunks, shared.At(c.sig).(*nir.Func))
	}
}

// callThunk makes a function that calls a closure with the arguments in a frame, and puts the results there.
func (l *lowerer) callThunk(c callable) *nir.Func {
	return l.generate("callThunk", kit.Signature{Params: []*kit.Shape{word, word, word}, Result: kit.Empty}, func(f *function) {
		closure, base := f.Args[1][0], f.Args[2][0]
		fr, first := l.frameOf(c.sig, pick[int64](c.isMethod, wordSize, 0)), closure
		if c.isMethod {
			first = f.Load(nir.Ptr, nir.Mem{Base: base})
		}
		result, _ := f.InvokeAt(f.codeOf(closure), l.shape(c.sig.Results()), slices.Insert(f.readAll(base, fr.params), 0, kit.Value{first})...)
		f.writeAll(base, fr.results, f.split(c.sig.Results(), result))
		f.Return()
	})
}

// frameThunk makes the code of a func value that reflect made.
func (l *lowerer) frameThunk(sig *types.Signature) *nir.Func {
	return l.generate("frameThunk", l.signature(sig, word), func(f *function) {
		fr := l.frameOf(sig, 0)
		base := f.OnStack("frame", kit.Block(fr.size, wordSize, true), nir.AnyClass).Mem.Base
		f.writeAll(base, fr.params, f.Args[1:])
		f.rt("callFromFrame", f.Args[0][0], base)
		f.Ret(f.join(sig.Results(), f.readAll(base, fr.results)))
	})
}

func (l *lowerer) finishThunks() {
	l.provideTable("callThunks", len(l.callThunks), func(table *kit.Data) {
		for i, thunk := range l.callThunks {
			table.SetAddress(int64(2*i)*wordSize, thunk)
			table.SetAddress(int64(2*i+1)*wordSize, l.callable[i].code)
		}
	})
	l.provideTable("frameThunks", len(l.frameThunks), func(table *kit.Data) {
		for i, thunk := range l.frameThunks {
			table.SetAddress(int64(2*i)*wordSize, thunk.of.global)
			table.SetAddress(int64(2*i+1)*wordSize, thunk.code)
		}
	})
}
