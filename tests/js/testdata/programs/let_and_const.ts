let a: number = 1;
const b = 2;
{ let a = 10; const b = 20; console.log(a, b); }
a += b;
let unset: string | undefined;
console.log(a, b, unset);
for (let i = 0; i < 2; i++) { let fresh: number | undefined; console.log(fresh); fresh = i; }
