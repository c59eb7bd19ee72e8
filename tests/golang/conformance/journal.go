package main

import (
	_ "embed" // for failures.txt
	"encoding/json"
	"os"
	"strings"
	"sync"
)

//go:embed failures.txt
var failuresText string

// knownFailures returns the cause of each test that is known to fail.
func knownFailures() map[string]string {
	causes := map[string]string{}
	for line := range strings.Lines(failuresText) {
		if name, cause, _ := strings.Cut(strings.TrimSpace(line), " "); name != "" && name != "#" {
			causes[name] = strings.TrimSpace(cause)
		}
	}
	return causes
}

// job is one test with one way of building it.
type job struct{ Test, Backend, Flags string }

// result is a line of the journal.
type result struct {
	job
	Compiler string // a hash of the morphc that built it
	Failure  string // "" if it passed
}

// journal keeps results as they come, so that a run can be stopped and resumed. The last line about a job counts.
type journal struct {
	mu      sync.Mutex
	file    *os.File
	results map[job]result
}

func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file, results: map[job]result{}}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var r result
		if err := decoder.Decode(&r); err != nil {
			return nil, err
		}
		j.results[r.job] = r
	}
	return j, nil
}

func (j *journal) add(r result) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.results[r.job] = r
	return json.NewEncoder(j.file).Encode(r)
}
