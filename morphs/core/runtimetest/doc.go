// Package runtimetest holds the tests of the native runtime, whose own folder cannot have Go files.
package runtimetest
