// Gravitational simulation of a few bodies: float arithmetic and square roots.
interface Body { x: number; y: number; z: number; vx: number; vy: number; vz: number; m: number }

function energy(bodies: Body[]): number {
  let e = 0;
  for (let i = 0; i < bodies.length; i++) {
    const a = bodies[i];
    e += 0.5 * a.m * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz);
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j];
      const dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
      e -= (a.m * b.m) / Math.sqrt(dx * dx + dy * dy + dz * dz);
    }
  }
  return e;
}

function step(bodies: Body[], dt: number): void {
  for (let i = 0; i < bodies.length; i++) {
    const a = bodies[i];
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j];
      const dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
      const d2 = dx * dx + dy * dy + dz * dz;
      const k = dt / (d2 * Math.sqrt(d2));
      const ka = a.m * k, kb = b.m * k;
      a.vx -= dx * kb;
      a.vy -= dy * kb;
      a.vz -= dz * kb;
      b.vx += dx * ka;
      b.vy += dy * ka;
      b.vz += dz * ka;
    }
  }
  for (const a of bodies) {
    a.x += dt * a.vx;
    a.y += dt * a.vy;
    a.z += dt * a.vz;
  }
}

const bodies: Body[] = [{ x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0, m: 40 }];
for (let i = 1; i < 6; i++) {
  const r = i * i + 3;
  bodies.push({ x: r, y: 0, z: r / 50, vx: 0, vy: Math.sqrt(40 / r), vz: 0, m: 0.01 / i });
}
console.log(energy(bodies).toFixed(12));
for (let n = 0; n < 5000000; n++) step(bodies, 0.005);
console.log(energy(bodies).toFixed(12), bodies[3].x);
