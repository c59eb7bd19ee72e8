// Prefix reversals over all permutations: small arrays and unpredictable branches.
function flips(p: Int32Array, work: Int32Array): number {
  for (let i = 0; i < p.length; i++) work[i] = p[i];
  let n = 0;
  for (let k = work[0]; k !== 0; k = work[0]) {
    for (let i = 0, j = k; i < j; i++, j--) {
      const t = work[i];
      work[i] = work[j];
      work[j] = t;
    }
    n++;
  }
  return n;
}

function search(n: number): [number, number] {
  const p = new Int32Array(n), work = new Int32Array(n), c = new Int32Array(n);
  for (let i = 0; i < n; i++) p[i] = i;
  let sign = 1, sum = 0, most = 0;
  for (let i = 1; i < n; ) {
    if (c[i] >= i) {
      c[i] = 0;
      i++;
      continue;
    }
    const j = i % 2 === 1 ? c[i] : 0;
    const t = p[i];
    p[i] = p[j];
    p[j] = t;
    c[i]++;
    i = 1;
    const f = flips(p, work);
    sign = -sign;
    sum += sign * f;
    if (f > most) most = f;
  }
  return [sum, most];
}

for (const n of [8, 9, 10, 10]) {
  const [sum, most] = search(n);
  console.log(n, sum, most);
}
