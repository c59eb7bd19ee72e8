// Command tiny compiles a small language whose only type is the 64-bit float.
package main

import (
	"os"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/lang"
)

func packages() []sdk.Package {
	tiny := lang.Direct{Name: "tiny", Extensions: []string{".tiny"}, Compile: func(u *lang.Unit) error {
		return lower(u, parse(u))
	}}
	return append(morphs.Standard(), sdk.LanguagePackage(tiny))
}

func main() {
	os.Exit(driver.Main(os.Args[1:], driver.Config{Name: "tiny", Packages: packages()}))
}
