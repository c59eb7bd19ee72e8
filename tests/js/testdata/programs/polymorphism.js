// One access sees many shapes, and properties come and go under its cache.
const read = (o) => o.v, write = (o, v) => { o.v = v; };
const objects = [{ v: 1 }, { a: 0, v: 2 }, JSON.parse('{"a":0,"b":0,"c":0,"d":0,"e":0,"v":3}'), { get v() { return 4; }, set v(x) {} }, new (class { v() {} })(), [], () => {}, {}];
for (let round = 0; round < 3; round++) {
  console.log(objects.map((o) => (typeof read(o) === "function" ? "method" : read(o))).join());
  objects.forEach((o, i) => (round === 1 ? delete o.v : write(o, i * 10)));
}
let changes = 1;
for (const next of [1.5, "s", null, [2]]) { changes = changes + next; console.log(changes); }
const record = { n: 1 };
function widen(r, v) { r.n = v; r.added = v; }
console.log(record.n + 1, record.added); widen(record, "s"); console.log(record.n + 1, record.added);
