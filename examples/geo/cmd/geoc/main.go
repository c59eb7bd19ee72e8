// Command geoc is morphc with the geo package.
package main

import (
	"os"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/examples/geo"
	"github.com/morphc/morphc/morphs"
)

func main() {
	os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: append(morphs.Standard(), geo.Package())}))
}
