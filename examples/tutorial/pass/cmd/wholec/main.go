// Command wholec is morphc with the whole package.
package main

import (
	"os"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"

	"example.com/whole"
)

func main() {
	os.Exit(driver.Main(os.Args[1:], driver.Config{Name: "wholec", Packages: append(morphs.Standard(), whole.Package())}))
}
