//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// sourceUnit is repeated, with a number for each #, to make a large program. It has no blank line or comment.
const sourceUnit = `Account# class {
    owner as string;
    balance is 0;
    history is Array<int>();
    constructor method(owner as string) { this.owner is owner; }
    Deposit method(amount as int) as bool {
        if (amount <= 0 || balance + amount > 1000000) return false;
        balance is balance + amount;
        history.Add(amount);
        return true;
    }
}
Audit# method(name as string, days as int) as double {
    account is Account#(name);
    total is 0d;
    for (day in 0..days) {
        if (account.Deposit(day * # % 97) && day % 7 != 0) {
            total is total + Math.sqrt(account.balance * 1.5d);
        } else {
            Print(account.owner + " was refused on day " + day);
        }
    }
    for (amount in account.history) total is total - amount / 2;
    return total;
}
`

// writeSource writes a program of about the given length, and returns its length.
func writeSource(w io.Writer, lines int) (int, error) {
	out, unitLines := bufio.NewWriter(w), strings.Count(sourceUnit, "\n")
	units := lines / unitLines
	for i := range units {
		fmt.Fprint(out, strings.ReplaceAll(sourceUnit, "#", strconv.Itoa(i)))
	}
	fmt.Fprintln(out, `Init method() { Print(Audit0("Ada", 3)); }`)
	return units*unitLines + 1, out.Flush()
}

func (b *bench) checkSpeed() error {
	var sides []command
	var lines []float64
	for _, size := range []int{100_000, 1_000_000} {
		file, err := os.Create(filepath.Join(b.folder, "lines"+strconv.Itoa(size)+".mx"))
		if err != nil {
			return err
		}
		n, err := writeSource(file, size)
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
		sides, lines = append(sides, command{args: []string{b.morphc, "check", file.Name()}}), append(lines, float64(n))
	}
	runs, err := interleave(b.runs, sides...)
	if err != nil {
		return err
	}
	t := b.table("lines", "on the clock", "CPU", "lines a CPU second", "peak memory", "bytes a line")
	for i, r := range runs {
		t.row(whole(lines[i]), seconds(r.wall()), seconds(r.cpu()), whole(lines[i]/r.cpu()), megabytes(r.peak()), whole(r.peak()/lines[i]))
	}
	small, large := runs[0], runs[1]
	b.judge(
		atLeast("lines a CPU second", min(lines[0]/small.cpu(), lines[1]/large.cpu()), 300_000),
		atMost("bytes a line", max(small.peak()/lines[0], large.peak()/lines[1]), 2000),
		atMost("time for ten times the lines", large.cpu()/small.cpu(), 12))
	return nil
}
