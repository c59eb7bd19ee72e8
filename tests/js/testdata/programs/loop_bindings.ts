const got: (() => unknown)[] = [];
for (let i = 0; i < 3; i++) got.push(() => i);
for (let i = 0; i < 6; i++) { got.push(() => i); i++; }
for (let i = 0, first = () => i; i < 2; i++) got.push(first);
for (const x of ["a", "b"]) got.push(() => x);
for (const key in { p: 1, q: 2 }) got.push(() => key);
let w = 0;
while (w < 2) { let copy = w++; got.push(() => copy++); }
for (let i = 0; i < 3; i++) { if (i === 1) continue; got.push(() => i); }
console.log(got.map((f) => f()).join(" "), got.map((f) => f()).join(" "));
