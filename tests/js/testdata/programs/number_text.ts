for (const x of [0, -0, 1, -1.5, 0.1 + 0.2, 1 / 3, 100, 1e20, 1e21, 123456789012345680000, 1.5e300, 1e-6, 1e-7, 0.00001234, 5e-324, 2 ** 53, 2 ** 64, Number.MAX_VALUE, NaN, -Infinity]) {
  console.log(x, `${x}`, String(x), x.toString(), [x].join(), JSON.stringify(x));
}
console.log(0xff, 0b101, 0o17, 1_000, .5, 5e3, 0xffffffffffffffffff);
