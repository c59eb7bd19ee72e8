const counts: Record<string, number> = {};
for (let i = 0; i < 5000; i++) counts["k" + (i % 1500)] = (counts["k" + (i % 1500)] ?? 0) + 1;
for (let i = 0; i < 1495; i++) delete counts["k" + i];
counts.k0 = 9;
console.log(counts, "k7" in counts, counts.hasOwnProperty("k0"), Object.hasOwn(counts, "toString"), typeof counts["construct" + "or"]);
const squares: Record<number, number> = {};
for (let i = 300; i > 0; i -= 7) squares[i] = i * i;
console.log(Object.keys(squares).join());
