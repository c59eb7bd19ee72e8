// A program that reaches Go's parser and printer, JSON and regular expressions.
package main

import (
	"encoding/json"
	"fmt"
	"go/format"
	"regexp"
)

func main() {
	var request struct{ Source, Pattern string }
	if err := json.Unmarshal([]byte(`{"Source": "package p;func f( ){ }", "Pattern": "f\\w*"}`), &request); err != nil {
		panic(err)
	}
	text, err := format.Source([]byte(request.Source))
	if err != nil {
		panic(err)
	}
	found, err := json.Marshal(regexp.MustCompile(request.Pattern).FindAllString(string(text), -1))
	fmt.Println(string(found), err)
}
