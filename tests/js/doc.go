// Package js tests TypeScript and JavaScript from source to executable, with Node as the oracle.
package js
