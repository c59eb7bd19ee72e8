package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// toolError is the failure of a tool, with what it said.
type toolError struct {
	path   string
	err    error
	stderr string
}

// maxToolMessage is how many bytes of a tool's complaints an error shows.
const maxToolMessage = 4000

func (e *toolError) Error() string {
	said := strings.TrimSpace(e.stderr)
	if len(said) > maxToolMessage {
		said = said[:maxToolMessage] + "..."
	}
	return strings.TrimSpace(fmt.Sprintf("%s failed (%v)\n%s", filepath.Base(e.path), e.err, said))
}

func (e *toolError) Unwrap() error { return e.err }

// run returns a tool's standard output, even if it fails. Its messages are in English, because some are read here.
func run(ctx context.Context, path string, args ...string) ([]byte, error) {
	out, _, err := runAndListen(ctx, path, args...)
	return out, err
}

// runAndListen is run that also returns the messages of a tool that succeeds.
func runAndListen(ctx context.Context, path string, args ...string) (out []byte, messages string, err error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "LC_ALL=C"), &stderr
	stopWithChildren(cmd)
	cmd.WaitDelay = time.Second // a killed driver's children may hold its pipes open
	out, err = cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	case err != nil:
		return out, "", &toolError{path, err, stderr.String()}
	}
	return out, stderr.String(), nil
}

// said returns the distinct things that the groups of pattern match in a failed tool's messages.
func said(err error, pattern *regexp.Regexp) []string {
	var failure *toolError
	if !errors.As(err, &failure) {
		return nil
	}
	var things []string
	for _, match := range pattern.FindAllStringSubmatch(failure.stderr, -1) {
		things = append(things, cmp.Or(match[1:]...))
	}
	slices.Sort(things)
	return slices.Compact(things)
}
