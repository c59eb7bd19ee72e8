// Package memory holds the passes that take work away from memory: they keep
// objects in values or on the stack, reuse what was loaded or stored, and drop
// stores that nothing reads.
package memory
