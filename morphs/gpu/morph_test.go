package gpu_test

import (
	"testing"

	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/morphs/gpu"
	"github.com/morphc/morphc/morphs/tensor"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) {
	sdktest.CheckPackage(t, gpu.Package(), ".", core.Package(), tensor.Package())
}
