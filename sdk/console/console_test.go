package console_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/morphc/morphc/sdk/console"
)

func expect(ctx context.Context, t *testing.T, r *console.Reader, deadline time.Time, want string, wantErr error) {
	t.Helper()
	if got, err := r.ReadLine(ctx, deadline); got != want || !errors.Is(err, wantErr) {
		t.Fatalf("got %.40q, %v; want %.40q, %v", got, err, want, wantErr)
	}
}

func TestLinesDoNotDependOnHowInputArrives(t *testing.T) {
	long := strings.Repeat("x", 70_000)
	text := "a\r\n\nb\rc\n" + long + "\nlast\r"
	for _, in := range []io.Reader{
		strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text)),
	} {
		r := console.NewReader(in)
		for _, want := range []string{"a", "", "b\rc", long, "last\r"} {
			expect(t.Context(), t, r, time.Time{}, want, nil)
		}
		expect(t.Context(), t, r, time.Time{}, "", io.EOF)
	}
}

func TestAbandonedReadsLoseNothing(t *testing.T) {
	for _, wrap := range []func(io.Reader) io.Reader{func(file io.Reader) io.Reader { return file }, iotest.HalfReader} {
		in, out, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer in.Close()
		defer out.Close()
		r := console.NewReader(wrap(in))
		write := func(text string) {
			if _, err := out.WriteString(text); err != nil {
				t.Fatal(err)
			}
		}
		write("par")
		expect(t.Context(), t, r, time.Now(), "", console.ErrTimeout)
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, cancel)
		expect(ctx, t, r, time.Time{}, "", context.Canceled)
		write("tial\nnext\n")
		expect(t.Context(), t, r, time.Time{}, "partial", nil)
		expect(t.Context(), t, console.NewReader(r), time.Now(), "next", nil)
	}
}
