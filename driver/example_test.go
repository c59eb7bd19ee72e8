package driver_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"
)

func ExampleCompiler() {
	ctx := context.Background()
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard()})
	if err != nil {
		log.Fatal(err)
	}
	program := driver.Input{Path: "answer.mx", Text: []byte(`Init method() as int { Print(6 * 7); return 3; }`)}
	module, err := compiler.Compile(ctx, program, driver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	status, err := compiler.Run(ctx, module, driver.Interpreter, driver.Options{}, driver.Process{Stdout: os.Stdout})
	fmt.Println(status, err)
	// Output:
	// 42
	// 3 <nil>
}
