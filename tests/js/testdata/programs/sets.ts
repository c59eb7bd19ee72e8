const s = new Set<unknown>([1, "1", 1, NaN, NaN, -0]);
console.log(s, s.size, s.has(0), s.add(2).add(2).size, s.delete("1"), [...s.entries()], s.values(), new Set());
const work = new Set([1]);
let visited = 0;
for (const n of work) { visited++; work.delete(n); if (n < 500) work.add(n * 2).add(n * 2 + 1); }
s.forEach((v, k) => { if (v === 1) s.clear(), s.add("after"); console.log(v, k); });
console.log(visited, work.size);
