// Package standin is runtime/geo.cpp again in Go, for the interpreter.
// A package without stand-ins still works on the native back ends.
package standin

import (
	"fmt"
	"math"
	"slices"

	"github.com/morphc/morphc/examples/geo/host"
	"github.com/morphc/morphc/nir/interp"
)

// Functions returns the stand-ins by the names of their symbols.
func Functions() map[string]interp.HostFunc {
	return map[string]interp.HostFunc{
		"hypot":        with(func(c *call) { c.returnFloat(host.Hypot(c.float(0), c.float(1))) }),
		"point_add":    with(pointAdd),
		"point_length": with(func(c *call) { c.returnFloat(host.Hypot(c.point(0).x, c.point(0).y)) }),
		"point_label":  with(func(c *call) { c.returnString(c.string(2) + c.point(1).String()) }),
		"path_new":     with(func(c *call) { c.returnPath(nil) }),
		"path_copy":    with(func(c *call) { c.returnPath(slices.Clone(c.path(0))) }),
		"path_add":     with(func(c *call) { c.paths[c.args[0]] = append(c.path(0), c.point(1)) }),
		"path_count":   with(func(c *call) { c.result = uint64(len(c.path(0))) }),
		"path_at":      with(pathAt),
		"path_text":    with(pathText),
		"snap_int":     with(snapInt),
		"snap_double":  with(snapDouble),
		"scale":        with(func(c *call) { c.returnFloat(c.scale) }),
		"set_scale":    with(func(c *call) { c.scale = c.float(0) }),
		"legend_text":  with(legendText),
	}
}

type point struct{ x, y float64 }

func (p point) String() string { return fmt.Sprintf("(%.6g, %.6g)", p.x, p.y) }

func pointAdd(c *call) {
	a, b := c.point(1), c.point(2)
	c.returnPoint(point{a.x + b.x, a.y + b.y})
}

func pathAt(c *call) {
	if path, index := c.path(1), c.args[2]; index < uint64(len(path)) {
		c.returnPoint(path[index])
	} else {
		c.raise(fmt.Sprint("the path has no point ", int64(index)))
	}
}

func pathText(c *call) {
	text := []byte("path")
	for _, p := range c.path(1) {
		text = fmt.Append(text, " ", p)
	}
	c.returnString(string(text))
}

const badStep = "the step must be positive"

func snapInt(c *call) {
	if value, step := int64(c.args[0]), int64(c.args[1]); step > 0 {
		c.result = uint64(value - value%step)
	} else {
		c.raise(badStep)
	}
}

func snapDouble(c *call) {
	if value, step := c.float(0), c.float(1); step > 0 {
		c.returnFloat(value - math.Mod(value, step))
	} else {
		c.raise(badStep)
	}
}

// The layout of morph::Datum.
const datumCount, datumValue, datumName, datumSize = 8, 16, 24, 32

func legendText(c *call) {
	legend := c.args[1]
	text := c.cString(legend+datumName) + ":"
	for i := range c.word(legend + datumCount) {
		entry := c.word(legend+datumValue) + i*datumSize
		text += " " + c.cString(entry+datumName) + "=" + c.cString(entry+datumValue)
	}
	c.returnString(text)
}
