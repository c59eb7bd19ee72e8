package core_test

import (
	"testing"

	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) { sdktest.CheckPackage(t, core.Package(), ".") }
