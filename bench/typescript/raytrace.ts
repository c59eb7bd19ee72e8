// A small ray tracer: method calls through an interface, and many small objects.
class Vec {
  constructor(readonly x: number, readonly y: number, readonly z: number) {}

  add(b: Vec): Vec { return new Vec(this.x + b.x, this.y + b.y, this.z + b.z); }
  sub(b: Vec): Vec { return new Vec(this.x - b.x, this.y - b.y, this.z - b.z); }
  scale(k: number): Vec { return new Vec(this.x * k, this.y * k, this.z * k); }
  dot(b: Vec): number { return this.x * b.x + this.y * b.y + this.z * b.z; }
  unit(): Vec { return this.scale(1 / Math.sqrt(this.dot(this))); }
}

interface Ray { from: Vec; dir: Vec }

interface Shape {
  /** The distance along the ray, or Infinity. */
  hit(ray: Ray): number;
  surface(p: Vec): { normal: Vec; colour: Vec };
}

class Sphere implements Shape {
  constructor(readonly centre: Vec, readonly colour: Vec, readonly radius: number) {}

  hit(ray: Ray): number {
    const oc = this.centre.sub(ray.from);
    const b = oc.dot(ray.dir);
    const d = b * b - oc.dot(oc) + this.radius * this.radius;
    if (d < 0) return Infinity;
    const t = b - Math.sqrt(d);
    return t > 1e-6 ? t : Infinity;
  }

  surface(p: Vec) {
    return { normal: p.sub(this.centre).unit(), colour: this.colour };
  }
}

class Floor implements Shape {
  constructor(readonly height: number) {}

  hit(ray: Ray): number {
    if (ray.dir.y > -1e-9) return Infinity;
    const t = (this.height - ray.from.y) / ray.dir.y;
    return t > 1e-6 ? t : Infinity;
  }

  surface(p: Vec) {
    const light = ((Math.floor(p.x) + Math.floor(p.z)) & 1) === 0;
    return { normal: new Vec(0, 1, 0), colour: light ? new Vec(0.9, 0.9, 0.9) : new Vec(0.2, 0.2, 0.3) };
  }
}

class Scene {
  constructor(readonly shapes: Shape[], readonly sun: Vec) {}

  nearest(ray: Ray): { shape: Shape | null; distance: number } {
    let shape: Shape | null = null;
    let distance = 1e6;
    for (const candidate of this.shapes) {
      const t = candidate.hit(ray);
      if (t < distance) {
        shape = candidate;
        distance = t;
      }
    }
    return { shape, distance };
  }

  trace(ray: Ray, depth: number): Vec {
    const { shape, distance } = this.nearest(ray);
    if (shape === null) return new Vec(0.4, 0.6, 0.9);
    const p = ray.from.add(ray.dir.scale(distance));
    const { normal, colour } = shape.surface(p);
    let light = 0.1;
    const k = normal.dot(this.sun);
    if (k > 0 && this.nearest({ from: p, dir: this.sun }).shape === null) light += 0.8 * k;
    const c = colour.scale(light);
    if (depth === 0) return c;
    const bounce = { from: p, dir: ray.dir.sub(normal.scale(2 * ray.dir.dot(normal))) };
    return c.scale(0.7).add(this.trace(bounce, depth - 1).scale(0.3));
  }
}

const scene = new Scene([new Floor(-1)], new Vec(1, 2, -1).unit());
for (let i = 0; i < 16; i++) {
  const a = i % 4, b = i >> 2;
  scene.shapes.push(new Sphere(new Vec(a * 2 - 3, b * 0.4 - 0.3, 5 + b * 2), new Vec(a / 4, b / 4, 0.6), 0.7));
}
const size = 1300;
let h = 0;
for (let y = 0; y < size; y++) {
  for (let x = 0; x < size; x++) {
    const dir = new Vec(x / size - 0.5, 0.4 - y / size, 0.8).unit();
    const c = scene.trace({ from: new Vec(0, 0.5, 0), dir }, 4).scale(255);
    h = (h * 31 + (c.x << 16) + (c.y << 8) + (c.z | 0)) >>> 0;
  }
}
console.log(h);
