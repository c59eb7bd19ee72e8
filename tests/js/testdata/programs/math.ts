for (const x of [0, -0, 0.5, -0.5, 0.49999999999999994, 2.5, -2.5, -3.7, 2 ** 52 + 1, 1e300, NaN, -Infinity]) {
  console.log(Math.floor(x), Math.ceil(x), Math.round(x), Math.trunc(x), Math.sign(x), Math.abs(x), Math.sqrt(x), Math.fround(x), Math.max(x, 0), Math.min(x, 0), Math.hypot(x, 3));
}
console.log(Math.E, Math.PI, Math.LN2, Math.LN10, Math.LOG2E, Math.LOG10E, Math.SQRT2, Math.SQRT1_2, Math.max(), Math.min(3, 1, 2), Math.hypot(), Math.max("7" as any, 2));
const { floor, random } = Math;
const draws = Array.from({ length: 2000 }, () => random());
console.log(draws.every((r) => r >= 0 && r < 1), new Set(draws.map((r) => floor(r * 10))).size, [1.5, -1.5].map(Math.round));
