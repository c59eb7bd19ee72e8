// Package morph runs whole Morph programs through the command line, on
// every back end: the cases in this folder, the examples, and those in the docs.
//
// A program NAME.mx says what it must do in files beside it, or in comments:
//
//	NAME.in           its standard input
//	NAME.out          its exact output; without one, the text of its `// => ` comments, a line each
//	NAME.err          two lines: "compile" or "run", and the line that the error names
//	// fails: TEXT    an uncaught error with that text comes from this line
//	// stops: TEXT    it ends with status 1 and that message, which names no line
//	// status: N      its exit status
package morph
