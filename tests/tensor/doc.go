// Package tensor builds and runs programs that use tensors and gpu blocks: the
// cases in this folder, random ones, the examples, and those in the docs.
// Blocks run on an OpenCL device of the CPU, such as PoCL's.
//
// A program's output is the text of its `// => ` comments, a line each.
package tensor
