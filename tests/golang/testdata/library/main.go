// Library uses each package of the standard library that morphc promises. The test compares what it prints with gc's.
// With arguments it is gofmt instead: it prints those files, formatted.
package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"container/heap"
	"container/list"
	"container/ring"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"io"
	"io/fs"
	"log"
	"maps"
	"math"
	"math/big"
	"math/rand"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	flag.Parse()
	for _, name := range flag.Args() {
		os.Stdout.Write(must(format.Source(must(os.ReadFile(name)))))
	}
	if flag.NArg() == 0 {
		texts()
		encodings()
		collections()
		numbers()
		system()
	}
}

func texts() {
	words := regexp.MustCompile(`(\pL+)-(\d+)`).ReplaceAllString("größe-12 x-3", "$2:$1")
	fmt.Println(words, strings.Map(unicode.ToUpper, words), strconv.Quote("é\x00"), must(strconv.ParseFloat("1e-7", 32)))
	w := tabwriter.NewWriter(os.Stdout, 0, 8, 2, '.', 0)
	fmt.Fprint(w, "a\tbbb\tc\naaaa\tb\tc\n")
	w.Flush()
	log.New(os.Stdout, "log: ", 0).Printf("%08.3f %+v %x", math.Pi, struct{ A *int }{}, "hi")
}

type item struct {
	Name  string         `json:"name"`
	When  time.Time      `json:"when"`
	Sizes map[string]int `json:"sizes,omitempty"`
	Next  *item          `json:"next,omitempty"`
}

func decode(data string) (v item, err error) { return v, json.Unmarshal([]byte(data), &v) }

func encodings() {
	v := must(decode(`{"name":"a","when":"2020-01-02T03:04:05Z","next":{"sizes":{"x":1}}}`))
	fmt.Println(string(must(json.Marshal(v))))
	fmt.Println(decode(`{"name":1}`))
	fmt.Println(csv.NewReader(strings.NewReader("a,\"b,c\"\r\n1,2\n")).ReadAll())

	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	for i := range 2000 {
		binary.Write(w, binary.BigEndian, struct{ A, B uint16 }{uint16(i % 50), 7})
	}
	w.Close()
	sum := sha256.Sum256(packed.Bytes())
	fmt.Println(hex.EncodeToString(sum[:]), len(must(io.ReadAll(must(gzip.NewReader(&packed))))))
}

type intHeap struct{ sort.IntSlice }

func (h *intHeap) Push(x any) { h.IntSlice = append(h.IntSlice, x.(int)) }
func (h *intHeap) Pop() (x any) {
	x, h.IntSlice = h.IntSlice[h.Len()-1], h.IntSlice[:h.Len()-1]
	return x
}

func collections() {
	h, l := &intHeap{rand.New(rand.NewSource(1)).Perm(9)}, list.New()
	fmt.Println(h.IntSlice)
	for heap.Init(h); h.Len() > 0; {
		l.PushFront(heap.Pop(h))
	}
	m := maps.Clone(map[string]int{"b": 1, "a": 2})
	fmt.Println(l.Front().Value, ring.New(3).Len(), slices.Sorted(maps.Keys(m)))
}

func numbers() {
	n := new(big.Int).MulRange(1, 40)
	fmt.Println(n, new(big.Int).Sqrt(n), big.NewRat(6, 8), new(big.Float).SetPrec(100).Quo(big.NewFloat(1), big.NewFloat(3)))
	fmt.Println(math.Sin(1), math.Log(10), math.Pow(2, 0.5), math.Cbrt(2), math.Mod(7, 2.5))
}

var (
	//go:embed files
	files embed.FS
	//go:embed files/a.txt
	text string
	//go:embed "files/_skipped.txt"
	skipped []byte
)

func system() {
	fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := files.ReadFile(name)
		fmt.Printf("%s %q ", name, data)
		return err
	})
	fmt.Printf("%q %q\n", text, skipped)

	folder := must(os.MkdirTemp("", ""))
	defer os.RemoveAll(folder)
	name := filepath.Join(folder, "lines")
	os.WriteFile(name, []byte("one\ntwo\n"), 0o600)
	for lines := bufio.NewScanner(must(os.Open(name))); lines.Scan(); {
		fmt.Println(lines.Text(), must(os.ReadDir(folder)), must(os.Stat(name)).Size())
	}
	_, err := os.Open("/no/such/file")
	var pathError *fs.PathError
	fmt.Println(err, errors.Is(err, fs.ErrNotExist), errors.As(fmt.Errorf("%w", err), &pathError), os.Getenv("GREETING"))

	fmt.Println(must(os.FindProcess(os.Getpid())).Release())

	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	var seen sync.Map
	seen.Store(<-ctx.Done(), ctx.Err())
	fmt.Println(seen.Load(struct{}{}))
	fmt.Println(time.Unix(1e9, 0).UTC().AddDate(0, 5, 0).Format(time.RFC1123), 90*time.Minute)
}
