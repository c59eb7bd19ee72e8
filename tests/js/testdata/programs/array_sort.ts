console.log([10, 9, 1, undefined, "b", null, true, -1].sort(), [3, 1, 2].sort((a, b) => b - a), ["é", "z", "Z", "a"].sort());
const compared: string[] = [];
[5, 2, 8, 1, 9, 3].sort((a, b) => (compared.push(`${a}${b}`), a - b));
console.log(compared.join(" "), [3, 1, 2].sort(((a: number, b: number) => a > b) as any));
let seed = 1;
const rows = Array.from({ length: 1000 }, (_, id) => ({ id, key: (seed = (seed * 48271) % 2147483647) % 20 }));
rows.sort((a, b) => a.key - b.key);
console.log(rows.every((r, i) => i === 0 || rows[i - 1].key < r.key || (rows[i - 1].key === r.key && rows[i - 1].id < r.id)), rows[500].id);
