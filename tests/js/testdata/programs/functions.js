const fact = function self(n) { return n < 2 ? 1 : n * self(n - 1); };
console.log(fact(20), fact.name, (function () {}).name, (() => {}).name);
function whose(greeting, end) { return `${greeting} ${this?.name}${end}`; }
const ann = { name: "Ann", whose };
console.log(ann.whose("hi", "!"), whose("hi", "."), whose.call({ name: "Bo" }, "yo", "?"), whose.apply(ann, ["hey", ""]));
const bound = whose.bind(ann, "dear");
console.log(bound(","), bound.name, bound.length);
function Point(x) { this.x = x; }
console.log(new Point(1), new Point(2) instanceof Point);
function memo() { return ++memo.count; }
memo.count = 5;
console.log(memo(), memo);
{ const fact = () => 0; console.log(fact.name); }
console.log({ ["a" + 1]: () => {} }.a1.name, ({ m() { return () => this.v; }, v: 3 }).m()());
