package syntax

import "github.com/morphc/morphc/source"

// Token is a kind of word or sign.
type Token uint8

// The tokens.
const (
	EOF      Token = iota
	invalid        // text the lexer has already reported
	halted         // stands in for every token from a syntax error until recovery
	assign         // '=', which Morph lacks but newcomers write
	reserved       // a keyword of a package

	Name
	Int
	Float
	String

	Plus
	Minus
	Star
	Slash
	Percent
	Caret
	CaretCaret
	At
	PlusPlus
	MinusMinus
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	AndAnd
	OrOr
	Not
	And
	Or
	Tilde
	ShiftLeft
	ShiftRight
	ShiftRightZero
	dotDot
	dot
	comma
	colon
	semicolon
	lParen
	rParen
	lBracket
	rBracket
	lBrace
	rBrace

	AddressOf
	ValueOf

	kwAbstract
	Another
	kwAs
	kwAsync
	kwAtomic
	Await
	Base
	Break
	kwCase
	kwCatch
	Class
	kwConst
	kwConstexpr
	kwConstructor
	Continue
	kwDefault
	kwElse
	Enum
	kwExpand
	kwExtern
	False
	kwFinally
	kwFor
	kwIf
	kwIn
	kwInherits
	Interface
	kwIs
	kwMacro
	kwMatch
	kwMaybe
	kwMethod
	kwModule
	Move
	Null
	kwOverload
	kwOverride
	kwParallel
	kwPrivate
	kwPublic
	kwReturn
	kwSizeof
	kwStaticAssert
	Struct
	kwSwitch
	kwThen
	This
	kwThread
	kwThrow
	True
	kwTry
	kwTypeof
	kwUnsafe
	kwVirtual
	kwWhile

	tokenCount
	firstSign, lastSign       = Plus, rBrace
	firstKeyword, lastKeyword = kwAbstract, kwWhile
)

var spellings = [tokenCount]string{
	EOF: "end of file", assign: "=", Name: "name", Int: "number", Float: "number", String: "string",

	Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%", Caret: "^", CaretCaret: "^^", At: "@",
	PlusPlus: "++", MinusMinus: "--", Equal: "==", NotEqual: "!=", Less: "<", LessEqual: "<=", Greater: ">",
	GreaterEqual: ">=", AndAnd: "&&", OrOr: "||", Not: "!", And: "&", Or: "|", Tilde: "~", ShiftLeft: "<<",
	ShiftRight: ">>", ShiftRightZero: ">>>", dotDot: "..", dot: ".", comma: ",", colon: ":", semicolon: ";",
	lParen: "(", rParen: ")", lBracket: "[", rBracket: "]", lBrace: "{", rBrace: "}",

	AddressOf: "address of", ValueOf: "value of",

	kwAbstract: "abstract", Another: "another", kwAs: "as", kwAsync: "async", kwAtomic: "atomic", Await: "await",
	Base: "base", Break: "break", kwCase: "case", kwCatch: "catch", Class: "class", kwConst: "const",
	kwConstexpr: "constexpr", kwConstructor: "constructor", Continue: "continue", kwDefault: "default",
	kwElse: "else", Enum: "enum", kwExpand: "expand", kwExtern: "extern", False: "false", kwFinally: "finally",
	kwFor: "for", kwIf: "if", kwIn: "in", kwInherits: "inherits", Interface: "interface", kwIs: "is",
	kwMacro: "macro", kwMatch: "match", kwMaybe: "maybe", kwMethod: "method", kwModule: "module", Move: "move",
	Null: "null", kwOverload: "overload", kwOverride: "override", kwParallel: "parallel", kwPrivate: "private",
	kwPublic: "public", kwReturn: "return", kwSizeof: "sizeof", kwStaticAssert: "static_assert", Struct: "struct",
	kwSwitch: "switch", kwThen: "then", This: "this", kwThread: "thread", kwThrow: "throw", True: "true",
	kwTry: "try", kwTypeof: "typeof", kwUnsafe: "unsafe", kwVirtual: "virtual", kwWhile: "while",
}

// String returns the token as it is written, or a word for its kind.
func (t Token) String() string { return spellings[t] }

func (t Token) isKeyword() bool { return t == reserved || t >= firstKeyword && t <= lastKeyword }

// precedence is the binding power of each binary operator, and 0 for other tokens.
var precedence = [tokenCount]uint8{
	OrOr:   1,
	AndAnd: 2,
	Equal:  3, NotEqual: 3,
	Less: 4, LessEqual: 4, Greater: 4, GreaterEqual: 4,
	Or:        5,
	Tilde:     6,
	And:       7,
	ShiftLeft: 8, ShiftRight: 8, ShiftRightZero: 8,
	Plus: 9, Minus: 9,
	Star: 10, Slash: 10, Percent: 10, At: 10,
	Caret: 11, CaretCaret: 11,
}

// byFirstByte lists the signs and keywords that start with each byte, longest first.
var byFirstByte = func() (table [128][]Token) {
	for length := len("static_assert"); length > 0; length-- {
		for t := range tokenCount {
			fixed := t == assign || t >= firstSign && t <= lastSign || t >= firstKeyword
			if s := spellings[t]; fixed && len(s) == length {
				table[s[0]] = append(table[s[0]], t)
			}
		}
	}
	return table
}()

// lexeme is one token in the text.
type lexeme struct {
	kind Token
	// notTypeArgs records that no type argument list starts at this '<', so
	// that a chain of comparisons is not tried again from each of its links.
	notTypeArgs bool
	start, end  source.Pos
}

func (l lexeme) span() source.Span { return source.Span{Start: l.start, End: l.end} }
