package standin

import (
	"math"
	"time"

	"github.com/morphc/morphc/nir/interp"
)

func timeNow(*interp.Machine, []uint64) (uint64, error) {
	return uint64(time.Now().UnixMilli()), nil
}

func timeElapsed(m *interp.Machine, _ []uint64) (uint64, error) {
	return math.Float64bits(time.Since(m.Started()).Seconds()), nil
}

func timeSleep(m *interp.Machine, args []uint64) (uint64, error) {
	wait := int64(args[0])
	if wait <= 0 {
		return 0, nil
	}
	if err := processOf(m).flush(); err != nil {
		return 0, err
	}
	select {
	case <-time.After(milliseconds(wait)):
		return 0, nil
	case <-m.Context().Done():
		return 0, m.Context().Err()
	}
}

// milliseconds returns a duration that is not negative, or the longest there is.
func milliseconds(n int64) time.Duration {
	return time.Duration(min(n, math.MaxInt64/int64(time.Millisecond))) * time.Millisecond
}
