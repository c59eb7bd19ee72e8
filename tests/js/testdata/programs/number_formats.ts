for (const x of [0, -0, 0.5, 1.5, 2.5, -2.5, 1.005, 1.45, 9.995, 99.99, 0.000001234, -0.0001, 123456.789, 1e21, 1e-30, 2 ** 70, NaN, Infinity]) {
  console.log(x.toFixed(), x.toFixed(2), x.toFixed(25), x.toPrecision(1), x.toPrecision(4), x.toPrecision(30), x.toExponential(), x.toExponential(2));
  console.log(x.toString(2), x.toString(3), x.toString(16), x.toString(36), x.toPrecision());
}
console.log((5e-324).toPrecision(60), Number.MAX_VALUE.toExponential(100), (255).valueOf(), true.toString());
