package passes

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Timing is the cost of all the runs of one pass, with the analyses that it asked for first.
type Timing struct {
	Pass          string
	Runs, Changes int
	Time          time.Duration // added up over the goroutines that shared the work
}

// Timings has an entry for each pass, in the order of their first runs.
type Timings []Timing

func (t *Timings) add(event Event) {
	i := slices.IndexFunc(*t, func(timing Timing) bool { return timing.Pass == event.Pass })
	if i < 0 {
		i, *t = len(*t), append(*t, Timing{Pass: event.Pass})
	}
	timing := &(*t)[i]
	timing.Runs++
	timing.Time += event.Time
	if event.Changed {
		timing.Changes++
	}
}

// Total returns the time of all passes together.
func (t Timings) Total() (total time.Duration) {
	for _, timing := range t {
		total += timing.Time
	}
	return total
}

// String lays the timings out as a table.
func (t Timings) String() string {
	var table strings.Builder
	total := t.Total()
	fmt.Fprintf(&table, "%10s %6s %5s %8s  %s\n", "ms", "share", "runs", "changed", "pass")
	for _, timing := range t {
		share := 100 * float64(timing.Time) / float64(max(total, 1))
		fmt.Fprintf(&table, "%10.3f %5.1f%% %5d %8d  %s\n", 1000*timing.Time.Seconds(), share, timing.Runs, timing.Changes, timing.Pass)
	}
	fmt.Fprintf(&table, "%10.3f %21s  total\n", 1000*total.Seconds(), "")
	return table.String()
}
