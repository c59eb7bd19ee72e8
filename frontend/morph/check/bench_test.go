package check_test

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// typicalUnit is forty lines of ordinary code, with few blank or closing lines. # makes its names distinct.
const typicalUnit = `Body# struct { x is 0d; y is 0d; mass is 1d; }
Kind# enum { Small, Large }
Stock# class {
    items is Array<int>();
    name is "";
    constructor method(name as string) { this.name is name; }
    Total method() as int {
        sum is 0;
        for (item in items) sum is sum + item;
        return sum;
    }
    virtual Describe method() as string { return name + ": " + Total(); }
}
Energy# method(bodies as Array<Body#>) as double {
    energy is 0d;
    for (i is 0; i < bodies.Length; i++) {
        for (j in i + 1..bodies.Length) {
            dx is bodies[i].x - bodies[j].x;
            dy is bodies[i].y - bodies[j].y;
            energy is energy - bodies[i].mass * bodies[j].mass / Math.sqrt(dx * dx + dy * dy + 0.01);
        }
    }
    return energy;
}
// Counts the steps to one.
Steps# method(start as int) as int {
    n is (start);
    steps is 0;
    while (n != 1) {
        if (n % 2 == 0) n is n / 2; else n is 3 * n + 1;
        steps++;
    }
    return steps;
}
Report# method(limit as int) {
    stock is Stock#("depot");
    stock.items.Add(Steps#(limit));
    kind is match (stock.Total() > 10) { true then Kind#.Large; false then Kind#.Small; };
    Print(stock.Describe() + " " + kind + " " + Energy#([Body#(), Body#()]));
}
`

func benchmarkCheck(b *testing.B, text string, units int, unit string) {
	standard(b)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		accept(b, text)
	}
	runtime.ReadMemStats(&after)
	total := float64(units * b.N)
	b.ReportMetric(total/b.Elapsed().Seconds(), unit+"s/s")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/total, "B/"+unit)
}

// BenchmarkCheck parses and checks typical code. B/line counts every byte
// allocated, garbage too. Compare the sizes to see that the time is linear.
func BenchmarkCheck(b *testing.B) {
	for _, lines := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			benchmarkCheck(b, numbered(lines/strings.Count(typicalUnit, "\n"), typicalUnit)+"Init { }", lines, "line")
		})
	}
}

// BenchmarkLongInput does the same for programs that are long in one direction.
func BenchmarkLongInput(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(flatPrograms)) {
		for _, n := range []int{20_000, 200_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { benchmarkCheck(b, flatPrograms[name](n), n, "item") })
		}
	}
}

// BenchmarkSmallest is the fixed cost of every check, most of it reading the library.
func BenchmarkSmallest(b *testing.B) {
	standard(b)
	for b.Loop() {
		accept(b, `Init { Print("hello"); }`)
	}
}
