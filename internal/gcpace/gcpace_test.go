package gcpace

import (
	"runtime"
	"runtime/metrics"
	"testing"
)

func percent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestPace(t *testing.T) {
	want := func(when string, wanted uint64) {
		t.Helper()
		if got := percent(); got != wanted {
			t.Fatalf("%s the heap may grow by %d%%, not %d%%", when, got, wanted)
		}
	}
	hosts := percent()
	end := Frugal()
	want("in a program that has not called Start", hosts)
	end()

	t.Setenv("GOGC", "")
	Start()
	end = Frugal()
	want("before the first collection", firstPercent)
	middling := make([]byte, leastRoom/4)
	for percent() == firstPercent {
		runtime.GC()
	}
	if got := percent(); got < 300 || got > 400 {
		t.Fatalf("a heap of a quarter of the least room may grow by %d%%", got)
	}
	runtime.KeepAlive(middling)
	large := make([]byte, 4*leastRoom)
	defer runtime.KeepAlive(large)
	for percent() != frugalPercent {
		runtime.GC()
	}
	Frugal()()
	want("while one call of Frugal is left", frugalPercent)
	endSeldom := Seldom()
	want("with both Frugal and Seldom", frugalPercent)
	end()
	want("with Seldom", seldomPercent)
	endSeldom()
	want("afterwards", usualPercent)
}
