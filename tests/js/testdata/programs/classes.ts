abstract class Shape {
  static made = 0;
  constructor(public name: string) { Shape.made++; }
  abstract area(): number;
  describe() { return `${this.name} ${this.area().toFixed(1)} ${this.constructor.name}`; }
}
class Circle extends Shape { constructor(private r: number) { super("circle"); } area() { return Math.PI * this.r ** 2; } }
class Rect extends Shape { w: number; h: number; constructor(w: number, h: number) { super("rect"); this.w = w; this.h = h; } area() { return this.w * this.h; } }
class Square extends Rect { constructor(side: number) { super(side, side); } describe() { return super.describe() + "!"; } }
class Unit extends Square { tag = "unit"; }
for (const s of [new Circle(1), new Rect(2, 3), new Square(4), new Unit(1)]) console.log(s.describe(), s instanceof Rect, s instanceof Square);
console.log(Shape.made, Circle.name, typeof Circle);
