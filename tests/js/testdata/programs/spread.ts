const xs = [2, 3];
console.log([1, ...xs, ...[], 4, ..."ab", ...new Set([5]), ...new Map([[6, 7]]), ...new Uint8Array([8])]);
const sum = (a: number, b: number, ...more: number[]) => a + b + more.length;
console.log(sum(...(xs as [number, number])), sum(1, 1, ...xs, ...xs), Math.max(...xs), Math.min(...[]));
const base = { a: 1, get b() { return 2; } };
console.log({ ...base, a: 3, ...(null as any), ...(5 as any), ...("hi" as any), ...[9], c: 4 });
class Pair { constructor(public a: number, public b: number) {} }
console.log(new Pair(...(xs as [number, number])));
