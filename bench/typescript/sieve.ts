// Segmented prime sieve: strided byte stores and a counting loop.
function smallPrimes(limit: number): number[] {
  const primes: number[] = [];
  const crossed = new Uint8Array(limit + 1);
  for (let i = 2; i <= limit; i++) {
    if (crossed[i]) continue;
    primes.push(i);
    for (let j = i * i; j <= limit; j += i) crossed[j] = 1;
  }
  return primes;
}

function main(): void {
  const width = 1 << 15, segments = 9000;
  const primes = smallPrimes(17500);
  const next = primes.map((p) => p * p);
  const seg = new Uint8Array(width);
  let count = -2, check = 0;
  for (let s = 0; s < segments; s++) {
    seg.fill(1);
    for (let i = 0; i < primes.length; i++) {
      const p = primes[i];
      let j = next[i];
      for (; j < seg.length; j += p) seg[j] = 0;
      next[i] = j - seg.length;
    }
    for (let i = 0; i < seg.length; i++) count += seg[i];
    check = (check * 33 + count) % 1000000007;
  }
  console.log(count, check);
}

main();
