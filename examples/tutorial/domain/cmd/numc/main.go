// Command numc is morphc with the num package.
package main

import (
	"os"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"

	"example.com/num"
)

func main() {
	os.Exit(driver.Main(os.Args[1:], driver.Config{Name: "numc", Packages: append(morphs.Standard(), num.Package())}))
}
