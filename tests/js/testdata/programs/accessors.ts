const t = { c: 0, get f() { return this.c * 1.8 + 32; }, set f(v) { this.c = (v - 32) / 1.8; }, set only(v: number) {} };
t.f = 212; t.f += 18;
console.log(t.c, t.only, t, JSON.stringify(t));
class Box { private v = 0; get value() { return this.v; } set value(v) { this.v = Math.min(v, 10); } static get kind() { return "box"; } }
class Loud extends Box { get value() { return super.value + 0.5; } set value(v) { super.value = v * 2; } }
const [box, loud] = [new Box(), new Loud()];
console.log((box.value = 50), box.value, (loud.value = 2), loud.value, Loud.kind);
