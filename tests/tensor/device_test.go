package tensor

import (
	"strings"
	"testing"
)

func TestScopesKeepDataOnTheDevice(t *testing.T) {
	t.Parallel()
	in := load(t, "cases/scopes.mx")
	eachWay(t, in, []way{unfused, fused}, func(t *testing.T, w way, p program) {
		for _, c := range comments(t, in, "counts") {
			plain, optimized, _ := strings.Cut(c.text, " | ")
			got := p.run(t, onOpenCL, c.name)
			got.wantOutput(t, p.run(t, onCPU, c.name).stdout)
			got.wantMetrics(t, map[way]string{unfused: plain, fused: optimized}[w]+"\n")
		}
		// A driver may bring signal handlers of its own.
		p.run(t, onOpenCL, "bottomless").wantError(t, "error: stack overflow")
	})
}

func TestSettleExample(t *testing.T) {
	t.Parallel()
	in := load(t, "../../examples/tensor/settle.mx")
	eachWay(t, in, []way{unfused, fused}, func(t *testing.T, w way, p program) {
		got := p.run(t, onOpenCL)
		got.wantOutput(t, outputOf(t, in))
		got.wantMetrics(t, map[way]string{
			unfused: " scopes=20 dispatches=60 uploads=21 readbacks=1\n",
			fused:   " scopes=1 dispatches=20 uploads=2 readbacks=1\n",
		}[w])

		const metrics, onHost = "MORPH_GPU_SCOPE_METRICS=1", " dispatches=0 uploads=0 readbacks=0\n"
		noDrivers := "OCL_ICD_VENDORS=" + t.TempDir()
		for _, env := range [][]string{{metrics, noDrivers, "MORPH_GPU_FORCE_BACKEND="}, {metrics, onCPU[0]}} {
			got = p.run(t, env)
			got.wantOutput(t, outputOf(t, in))
			got.wantMetrics(t, "gpu: device=cpu scopes=")
			got.wantMetrics(t, onHost)
		}
		line := 1 + strings.Count(string(in.Text[:strings.Index(string(in.Text), "NN.Tanh")]), "\n")
		p.run(t, []string{noDrivers, onOpenCL[0]}).wantError(t, errorAt(in.Path, line, "gpu: no OpenCL device"))
		p.run(t, []string{"MORPH_GPU_FORCE_BACKEND=cuda"}).wantError(t, "is 'cuda', not auto, cpu or opencl")
	})
}
