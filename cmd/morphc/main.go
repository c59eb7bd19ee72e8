// Command morphc is the compiler with the standard packages.
package main

import (
	"os"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/gcpace"
	"github.com/morphc/morphc/morphs"
)

func main() {
	gcpace.Start()
	os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()}))
}
