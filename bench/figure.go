//go:build linux

package main

import "fmt"

// A figure is a measurement, as a table prints it and as the JSON holds it.
type figure struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitempty"`
	// Spread is half the range of the runs, as a share of their median.
	Spread float64 `json:"spread,omitempty"`
	digits int
}

func (f figure) String() string {
	text := fmt.Sprintf("%.*f", f.digits, f.Value)
	if f.Unit != "" {
		text += " " + f.Unit
	}
	if f.Spread > 0 {
		text += fmt.Sprintf(" ±%.0f%%", f.Spread*100)
	}
	return text
}

func seconds(s float64) figure      { return figure{Value: s, Unit: "s", digits: 3} }
func milliseconds(s float64) figure { return figure{Value: s * 1e3, Unit: "ms", digits: 1} }
func microseconds(s float64) figure { return figure{Value: s * 1e6, Unit: "µs", digits: 1} }
func megabytes(n float64) figure    { return figure{Value: n / 1e6, Unit: "MB", digits: 1} }
func ratio(r float64) figure        { return figure{Value: r, digits: 3} }
func whole(n float64) figure        { return figure{Value: n} }

// timing is the median of some times, with their spread.
func timing(times []float64) figure {
	f := seconds(median(times))
	f.Spread = spread(times)
	return f
}
