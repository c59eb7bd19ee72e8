const value = { n: 1.5, s: 'q"\\\n\u0001\u007f\ud800😀', u: undefined, f() {}, list: [undefined, NaN, () => {}, -0, [], {}], m: new Map([[1, 2]]), d: { toJSON: (key) => `at ${key}` } };
console.log(JSON.stringify(value), JSON.stringify(undefined), JSON.stringify(null), JSON.stringify("s"));
console.log(JSON.stringify(value, null, 2), JSON.stringify([[1]], null, "--"), JSON.stringify({ a: 1 }, null, 99));
console.log(JSON.stringify(value, ["list", "n"]), JSON.stringify({ a: 1, b: { c: 2 } }, (k, v) => (typeof v === "number" ? v * 2 : v)));
const loop = { a: { b: [{ c: {} }] } };
for (const close of [() => (loop.a.b[0].c.d = loop), () => (loop.a.b[0] = loop.a), () => (loop.a = loop)]) {
  close();
  try { JSON.stringify(loop); } catch (e) { console.log(e.name, e.message); }
}
