//go:build !linux

package host

import (
	"errors"
	"os"
)

func socketPair() (ours, theirs *os.File, err error) {
	return nil, nil, errors.New("reloading needs Linux")
}
