package tensor_test

import (
	"testing"

	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/morphs/tensor"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) { sdktest.CheckPackage(t, tensor.Package(), ".", core.Package()) }
