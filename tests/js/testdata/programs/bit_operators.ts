const values = [0, -1, 1.9, -1.9, 2 ** 31, 2 ** 32 + 5, -(2 ** 53), 1e21, 2 ** 63 + 2048, NaN, Infinity];
for (const v of values) console.log(v | 0, v >>> 0, ~v, v & 0xff, v ^ 1, v << 31, v >> 33, 1 << v, -1 >>> v);
let hash = 0x811c9dc5;
for (let i = 0; i < 1000; i++) hash = Math.imul(hash ^ i, 16777619) >>> 0;
console.log(hash, Math.clz32(1), Math.clz32(0));
