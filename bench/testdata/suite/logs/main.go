// Reading a web server's log: splitting, searching, parsing and building strings.
package main

import (
	"fmt"
	"strconv"
	"strings"
)

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

var words = []string{"api", "users", "Orders", "static", "img", "search", "Cart", "admin"}

func makeLog(count int) string {
	var lines []string
	for range count {
		path := ""
		for range 1 + below(4) {
			path += "/" + words[below(len(words))]
		}
		host, status, size := below(256), 200+100*below(4), below(100000)
		lines = append(lines, "10.0.0."+strconv.Itoa(host)+" GET "+path+" "+strconv.Itoa(status)+" "+strconv.Itoa(size))
	}
	return strings.Join(lines, "\n")
}

func main() {
	log := makeLog(20000)
	var bytes, private int
	var hash uint32
	for range 100 {
		var failures []string
		for _, line := range strings.Split(log, "\n") {
			fields := strings.Split(line, " ")
			path := fields[2]
			status, _ := strconv.Atoi(fields[3])
			size, _ := strconv.Atoi(fields[4])
			bytes += size
			if strings.HasPrefix(path, "/api") || strings.Contains(path, "admin") {
				private++
			}
			if status == 500 {
				failures = append(failures, fields[0]+"="+strings.ReplaceAll(strings.ToLower(path), "/", "::"))
			}
		}
		for _, c := range []byte(strings.Join(failures, ",")) {
			hash = hash*31 + uint32(c)
		}
	}
	fmt.Println(bytes, private, hash)
}
