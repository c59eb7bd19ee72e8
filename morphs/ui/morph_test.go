package ui_test

import (
	"testing"

	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/morphs/js"
	"github.com/morphc/morphc/morphs/ui"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) {
	sdktest.CheckPackage(t, ui.Package(), ".", core.Package(), js.Package())
}
