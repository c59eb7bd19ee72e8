package sdk

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/route"
)

// nativeTypes names, by NIR type, what an llvm_signature may be built from.
var nativeTypes = []string{
	nir.Void: "void", nir.I8: "i8", nir.I32: "i32", nir.I64: "i64", nir.F32: "float", nir.F64: "double", nir.Ptr: "ptr",
}

// parseSignature reads a signature such as "ptr (ptr, i64)".
func parseSignature(at *manifest.Value) nir.Signature {
	result, rest, opened := strings.Cut(at.Text(), "(")
	params, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	valid := opened && closed
	parse := func(name string) nir.Type {
		name = strings.TrimSpace(name)
		i := slices.Index(nativeTypes, name)
		valid = valid && i >= 0 && name != ""
		return nir.Type(max(i, 0))
	}
	var sig nir.Signature
	if t := parse(result); t != nir.Void {
		sig.Results = []nir.Type{t}
	}
	if strings.TrimSpace(params) != "" {
		for name := range strings.SplitSeq(params, ",") {
			sig.Params = append(sig.Params, parse(name))
		}
	}
	if !valid || slices.Contains(sig.Params, nir.Void) {
		at.Errorf(codeSignature, "%q is not a signature", at.Text()).
			Hint = `write it like "void (ptr, i64)", with the types i8, i32, i64, float, double and ptr`
	}
	return sig
}

func formatSignature(sig nir.Signature) string {
	result, params := nir.Void, make([]string, len(sig.Params))
	if len(sig.Results) > 0 {
		result = sig.Results[0]
	}
	for i, t := range sig.Params {
		params[i] = nativeTypes[t]
	}
	return nativeTypes[result] + " (" + strings.Join(params, ", ") + ")"
}

// requireSignature reports at if the symbol has another signature than want.
func requireSignature(at *manifest.Value, symbol *route.Symbol, want nir.Signature) {
	if !symbol.Sig.Equal(want) {
		at.Errorf(codeSignature, "the llvm_signature of %q is %q, but %q is needed here",
			symbol.Name, formatSignature(symbol.Sig), formatSignature(want))
	}
}
