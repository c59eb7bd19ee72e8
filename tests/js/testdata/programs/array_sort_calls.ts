// The comparator gets Node's pairs in Node's order, whatever it answers.
let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const patterns: ((i: number) => number)[] = [
  () => random(), () => Math.floor(random() * 4), (i) => i % 150, (i) => -i % 97, (i) => i + random() * 90, (i) => (random() < 0.02 ? -i : i),
  (i) => ((i * i) >> 13) % 2 ? i : -i, (i) => (Math.floor(i / 20) * 37) % 11,
];
const answers = [(d: number) => d, (d: number) => (d > 0 ? 1 : -1), (d: number) => (random() < 0.03 ? -d : d), () => random() - 0.5, () => random() - 0.1];
const mix = (hash: number, n: number) => (Math.imul(hash, 31) + n) | 0;
for (const length of [0, 1, 2, 63, 64, 65, 129, 700, 4099]) {
  console.log(length, patterns.flatMap((pattern) => answers.map((answer) => {
    let calls = 0;
    const rows = Array.from({ length }, (_, id) => ({ id, key: pattern(id) }));
    rows.sort((a, b) => ((calls = mix(mix(calls, a.id), b.id)), answer(a.key - b.key)));
    return rows.reduce((hash, row) => mix(hash, row.id), calls);
  })).join());
}
