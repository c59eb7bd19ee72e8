const keys = (o) => { const found = []; for (const k in o) found.push(k); return found.join(); };
class Base { static s = 1; f = 1; m() {} }
class Derived extends Base { static t = 2; g = 2; }
const tagged = Object.assign([7, 8], { name: "t" });
console.log(keys({ b: 1, 2: 1, a: 1, 1: 1 }), keys(tagged), keys("hi"), keys(null), keys(5), keys(new Derived()), keys(Derived));
const shrinking = { a: 1, b: 2, c: 3 };
for (const k in shrinking) { delete shrinking.b; shrinking.d = 4; console.log(k); }
