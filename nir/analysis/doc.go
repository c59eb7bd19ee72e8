// Package analysis computes facts about NIR: loops, integer ranges, the call
// graph, effects, aliases and escapes. It changes nothing. Dominators are in
// package nir, whose builder needs them. A pass gets these facts from its
// Context, which keeps them until they go stale.
package analysis
