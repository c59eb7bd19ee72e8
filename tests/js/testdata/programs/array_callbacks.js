const a = [1, 2, 3];
console.log(a.map((x, i, all) => x * i + all.length), a.filter((x) => x & 1), a.flatMap((x) => (x > 1 ? [x, [x]] : x)));
console.log(a.reduce((s, x) => s + x), a.reduce((s, x, i) => s + x + i, ""), a.reduce((s, x) => `${s}${x}`, undefined), a.reduceRight((s, x) => s + x, ""));
console.log(a.forEach(function (x) { this.sum += x; console.log(this.sum); }, { sum: 0 }));
const changing = [1, 2, 3, 4];
changing.forEach((x) => { console.log(x); if (x === 1) changing.push(5); if (x === 2) changing.length = 3; });
