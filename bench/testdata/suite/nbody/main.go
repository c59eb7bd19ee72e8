// Gravitational simulation of a few bodies: float arithmetic and square roots.
package main

import (
	"fmt"
	"math"
)

type body struct{ x, y, z, vx, vy, vz, m float64 }

func energy(bs []body) float64 {
	e := 0.0
	for i := range bs {
		a := &bs[i]
		e += 0.5 * a.m * (a.vx*a.vx + a.vy*a.vy + a.vz*a.vz)
		for j := i + 1; j < len(bs); j++ {
			b := &bs[j]
			dx, dy, dz := a.x-b.x, a.y-b.y, a.z-b.z
			e -= a.m * b.m / math.Sqrt(dx*dx+dy*dy+dz*dz)
		}
	}
	return e
}

func step(bs []body, dt float64) {
	for i := range bs {
		a := &bs[i]
		for j := i + 1; j < len(bs); j++ {
			b := &bs[j]
			dx, dy, dz := a.x-b.x, a.y-b.y, a.z-b.z
			d2 := dx*dx + dy*dy + dz*dz
			k := dt / (d2 * math.Sqrt(d2))
			ka, kb := a.m*k, b.m*k
			a.vx -= dx * kb
			a.vy -= dy * kb
			a.vz -= dz * kb
			b.vx += dx * ka
			b.vy += dy * ka
			b.vz += dz * ka
		}
	}
	for i := range bs {
		a := &bs[i]
		a.x += dt * a.vx
		a.y += dt * a.vy
		a.z += dt * a.vz
	}
}

func main() {
	bs := []body{{m: 40}}
	for i := 1; i < 6; i++ {
		r := float64(i*i + 3)
		bs = append(bs, body{x: r, z: r / 50, vy: math.Sqrt(40 / r), m: 0.01 / float64(i)})
	}
	fmt.Printf("%.12f\n", energy(bs))
	for n := 0; n < 5000000; n++ {
		step(bs, 0.005)
	}
	fmt.Printf("%.12f %.15f\n", energy(bs), bs[3].x)
}
