const range = (n, f = (i) => i) => Array.from({ length: n }, (_, i) => f(i));
for (const n of [6, 7, 16, 17, 26, 27, 100, 101, 150]) console.log(range(n));
console.log(range(30, (i) => i ** 4 / 8), range(12, (i) => "word".repeat(i % 4)), range(8, (i) => (i ? i : "x".repeat(30))), range(9, (i) => ["日本語", "é", "😀"][i % 3]));
console.log(range(7, (i) => ({ i })), range(8, (i) => [i, i]), range(3, (i) => ({ id: i, name: "user number " + i, tags: ["a", "b"], active: true })));
for (const n of [59, 60, 61, 62, 63, 64]) console.log({ key: "x".repeat(n) });
console.log({ deep: { numbers: range(20), text: "line one\n".repeat(10) } }, new Map(range(3, (i) => [{ i }, range(8)])), new Set(range(102)), new Uint8Array(30));
console.log(["y".repeat(10005)][0].length, { a: { b: { c: 1 } }, d: [] }, [{ a: [{}] }, 1], Object.assign(range(7), { extra: true }));
