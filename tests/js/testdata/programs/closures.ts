function counter(step: number) {
  let n = 0;
  return { up: () => (n += step), get: () => n };
}
const [one, ten] = [counter(1), counter(10)];
one.up(); one.up(); ten.up();
console.log(one.get(), ten.get());
const compose = (...fs: ((x: number) => number)[]) => (x: number) => fs.reduceRight((v, f) => f(v), x);
console.log(compose((x) => x + 1, (x) => x * 2)(5));
const curry = (a: number) => (b: string) => (c: boolean) => `${a}${b}${c}`;
console.log(curry(1)("b")(true));
function parity(n: number) {
  function even(k: number): boolean { return k === 0 || odd(k - 1); }
  function odd(k: number): boolean { return k !== 0 && even(k - 1); }
  return even(n);
}
console.log(parity(10), parity(7));
