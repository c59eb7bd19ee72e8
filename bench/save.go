//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// save writes the results so far as JSON, and the chart if its figures were measured.
func (b *bench) save(folder string, ways []*way) error {
	text, err := json.MarshalIndent(b.results, "", "  ")
	if err != nil {
		return err
	}
	if err := write(filepath.Join(folder, "bench.json"), append(text, '\n')); err != nil {
		return err
	}
	if !slices.Contains(ways, goByGc) || !slices.Contains(ways, inC) {
		return nil
	}
	return write(filepath.Join(folder, "speed.svg"), chart(b.programs,
		panel{"Go: morphc against go build", b.suite.ratios(goByMorphc, goByGc)},
		panel{"Morph against C under clang -O2", b.suite.ratios(usual, inC)}))
}

func write(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "writing", path)
	return os.WriteFile(path, text, 0o666)
}
