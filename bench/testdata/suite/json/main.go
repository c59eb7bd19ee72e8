// Printing and parsing JSON of integers, plain strings, arrays and objects: a tree of small values.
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

type value interface {
	write(out *strings.Builder)
	weight() int
}

type (
	number int
	text   string
	list   []value
	object []member
	member struct {
		key   text
		value value
	}
)

func (n number) weight() int                { return int(n) }
func (n number) write(out *strings.Builder) { out.WriteString(strconv.Itoa(int(n))) }

func (t text) weight() int { return len(t) }

func (t text) write(out *strings.Builder) {
	out.WriteByte('"')
	out.WriteString(string(t))
	out.WriteByte('"')
}

func (l list) weight() (sum int) {
	for _, item := range l {
		sum += item.weight()
	}
	return sum
}

func (l list) write(out *strings.Builder) {
	out.WriteByte('[')
	for i, item := range l {
		if i > 0 {
			out.WriteString(", ")
		}
		item.write(out)
	}
	out.WriteByte(']')
}

func (o object) weight() (sum int) {
	for _, m := range o {
		sum += m.key.weight() + m.value.weight()
	}
	return sum
}

func (o object) write(out *strings.Builder) {
	out.WriteByte('{')
	for i, m := range o {
		if i > 0 {
			out.WriteString(", ")
		}
		m.key.write(out)
		out.WriteString(": ")
		m.value.write(out)
	}
	out.WriteByte('}')
}

type parser struct {
	source string
	at     int
}

// take skips spaces, and then c if it comes next.
func (p *parser) take(c byte) bool {
	for p.source[p.at] == ' ' {
		p.at++
	}
	if p.source[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(c byte) {
	if !p.take(c) {
		panic("bad JSON")
	}
}

func (p *parser) restOfText() text {
	start := p.at
	for p.source[p.at] != '"' {
		p.at++
	}
	p.at++
	return text(p.source[start : p.at-1])
}

func (p *parser) value() value {
	switch {
	case p.take('"'):
		return p.restOfText()
	case p.take('['):
		var l list
		for !p.take(']') {
			if len(l) > 0 {
				p.expect(',')
			}
			l = append(l, p.value())
		}
		return l
	case p.take('{'):
		var o object
		for !p.take('}') {
			if len(o) > 0 {
				p.expect(',')
			}
			p.expect('"')
			key := p.restOfText()
			p.expect(':')
			o = append(o, member{key, p.value()})
		}
		return o
	}
	n := 0
	for ; p.source[p.at] >= '0' && p.source[p.at] <= '9'; p.at++ {
		n = n*10 + int(p.source[p.at]-'0')
	}
	return number(n)
}

var words = []text{"id", "name", "tags", "children", "created_at", "price", "a longer description", "url"}

func invent(depth int) value {
	switch kind := below(2); {
	case depth == 0 && kind == 0:
		return number(below(1000000))
	case depth == 0:
		return words[below(len(words))]
	case kind == 0:
		var l list
		for range 2 + below(7) {
			l = append(l, invent(depth-1))
		}
		return l
	}
	var o object
	for range 2 + below(7) {
		key := words[below(len(words))]
		o = append(o, member{key, invent(depth - 1)})
	}
	return o
}

func main() {
	document := invent(6)
	var length, weight int
	for range 250 {
		var out strings.Builder
		document.write(&out)
		p := parser{source: out.String()}
		document = p.value()
		length += p.at
		weight += document.weight()
	}
	fmt.Println(length, weight)
}
