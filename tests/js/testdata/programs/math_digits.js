// Each function's results, on awkward and on seeded arguments, are hashed to their last digit.
let state = 12345;
const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const xs = [0, -0, 1, -1, 2, 0.5, 10, 1000, 1e15, 1e22, 1e-310, 709.9, 710.4, -745, 1e308, Math.PI, Math.PI / 2, Math.PI * 100, Infinity, -Infinity, NaN];
for (const reach of [1e-5, 1, 3, 30, 800, 1e7, 1e100]) for (let i = 0; i < 300; i++) xs.push((next() + next() / 2 ** 32 - 0.4) * reach * 1.6);
function hash(results) {
  let h = 0;
  for (const r of results) for (const c of Object.is(r, -0) ? "-0" : String(r)) h = (h * 31 + c.charCodeAt(0)) | 0;
  return h;
}
for (const name of ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "exp", "expm1", "log", "log1p", "log2", "log10", "cbrt"]) {
  console.log(name, hash(xs.map((x) => Math[name](x))));
}
const some = xs.filter((_, i) => i < 21 || i % 40 === 0);
for (const name of ["pow", "atan2", "hypot"]) console.log(name, hash(some.flatMap((x) => some.map((y) => Math[name](x, y)))));
console.log(hash(Array.from({ length: 640 }, (_, i) => 10 ** (i - 325))), hash(Array.from({ length: 300 }, (_, i) => Math.log10(10 ** i))));
