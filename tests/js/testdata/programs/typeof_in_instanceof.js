class A {} class B extends A {}
for (const v of [undefined, null, true, 1, "s", {}, [], () => {}, A, new B(), Math, new Map(), new Uint8Array(1)]) {
  console.log(typeof v, typeof v === "object", v instanceof A, v instanceof Object, v instanceof Array, v instanceof Map, Array.isArray(v));
}
console.log(typeof neverDeclared, "a" in { a: undefined }, "b" in {}, 0 in [1], 1 in [1], "length" in [], "toString" in {}, "map" in []);
