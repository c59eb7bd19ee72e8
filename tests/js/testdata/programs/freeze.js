const attempt = (f) => { try { f(); } catch (e) { console.log(e.name, e.message); } };
const o = Object.freeze({ a: 1, inner: { b: 1 } }), list = Object.freeze([2, 1]);
const set = (x) => { x.a = 2; };
set({ a: 1, inner: 1 });
attempt(() => set(o));
attempt(() => { o.c = 1; });
attempt(() => delete o.a);
attempt(() => { list[0] = 1; });
attempt(() => list.push(1));
attempt(() => list.pop());
attempt(() => list.shift());
attempt(() => list.sort());
attempt(() => { list.length = 0; });
o.inner.b = 2;
class Money { #seen = 0; constructor() { this.cents = 1; Object.freeze(this); } look() { return ++this.#seen; } }
attempt(() => { new Money().cents++; });
console.log(o, list, Object.isFrozen(o), Object.isFrozen(o.inner), { ...o, a: 5 }.a, list.map((x) => x), new Money().look());
