// Package golang tests Go programs from end to end. Its folder conformance runs those of GOROOT/test.
package golang
