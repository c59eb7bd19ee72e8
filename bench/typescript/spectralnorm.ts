// Power iteration on a matrix given by a formula: small calls and divisions.
function entry(i: number, j: number): number {
  const s = i + j;
  return 1 / ((s * (s + 1)) / 2 + i + 1);
}

function apply(dst: Float64Array, src: Float64Array, transposed: boolean): void {
  for (let i = 0; i < dst.length; i++) {
    let sum = 0;
    for (let j = 0; j < src.length; j++) sum += (transposed ? entry(j, i) : entry(i, j)) * src[j];
    dst[i] = sum;
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

const n = 2500;
let u = new Float64Array(n).fill(1), v = new Float64Array(n);
const tmp = new Float64Array(n);
for (let round = 0; round < 20; round++) {
  apply(tmp, u, false);
  apply(v, tmp, true);
  [u, v] = [v, u];
}
console.log(Math.sqrt(dot(u, v) / dot(v, v)).toFixed(15));
