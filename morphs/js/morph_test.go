package js_test

import (
	"testing"

	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/morphs/js"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) { sdktest.CheckPackage(t, js.Package(), ".", core.Package()) }
