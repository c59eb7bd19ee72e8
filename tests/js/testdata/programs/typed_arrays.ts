const bytes = new Uint8Array(4), ints = new Int32Array([1.9, -1, 2 ** 31, NaN]), reals = Float64Array.from([3, -0, NaN, 0, -1]);
bytes[0] = 257; bytes[1] = -1; bytes[2] = "7" as any; bytes[9] = 1; bytes[1]++;
console.log(bytes, ints, reals, bytes[9], bytes[-1], bytes[0.5], bytes[9] + 1, bytes.length, new Uint8Array(0), new Float64Array(ints));
const part = ints.subarray(1, 3);
part.fill(5); ints.set([8], 3); ints.set(ints.subarray(0, 2), 1);
console.log(ints, part, ints.slice(-2), ints.map((x) => x / 2), ints.filter((x) => x > 1), ints.reduce((a, b) => a + b), ints.indexOf(8), ints.join("-"));
console.log(reals.sort(), Int32Array.of(10, 9).sort(), ints.reverse(), [...bytes], JSON.stringify(part), ints.byteLength, Float64Array.BYTES_PER_ELEMENT);
for (const any of [bytes, ints, reals, [1]] as number[][]) { any[0] = 300.5; console.log(any[0], any.length, any.includes(300)); }
