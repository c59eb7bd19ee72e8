package shading

import (
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Kind is a type of the shader language. Descriptors hold these numbers, and runtime/material.h knows them.
type Kind uint8

// The kinds.
const (
	invalid Kind = iota // of an expression whose error has been recorded
	Bool
	Int
	Float
	Vector2
	Vector3
	Vector4
	Color
	Matrix4
	Texture2D
	Sampler
	kindCount
)

var kinds = [kindCount]struct {
	name, glsl  string
	fields      []string
	size, align int // in a std140 block
}{
	Bool:    {name: "bool", glsl: "bool"},
	Int:     {"int", "int", nil, 4, 4},
	Float:   {"float", "float", nil, 4, 4},
	Vector2: {"Vector2", "vec2", []string{"x", "y"}, 8, 8},
	Vector3: {"Vector3", "vec3", []string{"x", "y", "z"}, 12, 16},
	Vector4: {"Vector4", "vec4", []string{"x", "y", "z", "w"}, 16, 16},
	Color:   {"Color", "vec4", []string{"r", "g", "b", "a"}, 16, 16},
	Matrix4: {"Matrix4", "mat4", []string{
		"m00", "m10", "m20", "m30", "m01", "m11", "m21", "m31", "m02", "m12", "m22", "m32", "m03", "m13", "m23", "m33",
	}, 64, 16},
	Texture2D: {name: "Texture2D"},
	Sampler:   {name: "Sampler"},
}

func (k Kind) String() string   { return kinds[k].name }
func (k Kind) glsl() string     { return kinds[k].glsl }
func (k Kind) isNumber() bool   { return k == Int || k == Float }
func (k Kind) isVector() bool   { return k >= Vector2 && k <= Color }
func (k Kind) isResource() bool { return k >= Texture2D }

func kindNamed(name string) Kind {
	for k := Bool; k < kindCount; k++ {
		if k.String() == name {
			return k
		}
	}
	return invalid
}

// Types has the package's declaration of each kind that is not predeclared.
type Types [kindCount]*trail.TypeDecl

// FindTypes looks the declarations up by name.
func FindTypes(find func(name string) *trail.TypeDecl) (all Types) {
	for k := Vector2; k < kindCount; k++ {
		all[k] = find(k.String())
	}
	return all
}

var predeclared = [...]*types.Type{Bool: types.Bool, Int: types.Int, Float: types.Float}

// Of returns the Morph type of a kind. That of a uniform whose declaration was refused is types.Invalid.
func (all *Types) Of(k Kind, c trail.SemanticContext) *types.Type {
	switch {
	case k == invalid:
		return types.Invalid
	case k < Vector2:
		return predeclared[k]
	}
	return c.Type(all[k])
}

func (all *Types) kindOf(t *types.Type) Kind {
	for k := Bool; k < kindCount; k++ {
		if k < Vector2 && t == predeclared[k] || k >= Vector2 && t.Decl == any(all[k]) {
			return k
		}
	}
	return invalid
}
