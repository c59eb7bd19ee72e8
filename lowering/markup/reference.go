package markup

import (
	"html"
	"regexp"
	"strconv"
	"strings"
)

// rareReference matches what package html misreads: the two names that it lacks, and numbers
// that are empty, too long, or one digit without a semicolon.
var rareReference = regexp.MustCompile(`&n[GL]t;|&#[xX][0-9a-fA-F]*;?|&#[0-9]+;?`)

// decodeReferences replaces character references as a browser does.
func decodeReferences(text string) string {
	if strings.Contains(text, "&#") || strings.Contains(text, "t;") && strings.Contains(text, "&n") {
		text = rareReference.ReplaceAllStringFunc(text, respell)
	}
	return html.UnescapeString(text)
}

// respell returns a reference in a form that package html reads rightly.
func respell(reference string) string {
	switch reference {
	case "&nGt;":
		return "&#x226B;&#x20D2;"
	case "&nLt;":
		return "&#x226A;&#x20D2;"
	}
	digits, base := strings.TrimSuffix(reference[len("&#"):], ";"), 10
	if digits[0] == 'x' || digits[0] == 'X' {
		digits, base = digits[1:], 16
	}
	if digits == "" {
		return "&amp;" + reference[1:]
	}
	code, _ := strconv.ParseUint(digits, base, 24) // past the range it gives the largest, which is no character either
	return "&#" + strconv.FormatUint(code, 10) + ";"
}
