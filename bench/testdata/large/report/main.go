// A program that reaches templates, reflection, large numbers and compression.
package main

import (
	"compress/gzip"
	"math/big"
	"os"
	"text/template"
)

func main() {
	page := template.Must(template.New("page").Parse("{{range .}}{{.}}\n{{end}}"))
	out := gzip.NewWriter(os.Stdout)
	if err := page.Execute(out, []string{new(big.Int).MulRange(1, 50).String()}); err != nil {
		panic(err)
	}
	if err := out.Close(); err != nil {
		panic(err)
	}
}
