const make = (n) => class { static n = n; get() { return n; } };
const [One, Two] = [make(1), make(2)];
console.log(new One().get(), new Two().get(), One === Two, new One() instanceof Two, One.name, Two.n);
const Loud = (Base) => class Loud extends Base { get() { return super.get() * 10; } };
console.log(new (Loud(Loud(Two)))().get());
let n = 0;
const Named = class Inner { ["f" + ++n] = n; ["m" + ++n]() { return Inner.name; } };
console.log(new Named(), new Named().m2());
class Single { static it; constructor() { if (Single.it) return Single.it; Single.it = this; } }
console.log(new Single() === new Single());
class Forgets extends Single { constructor() {} }
class Twice extends One { constructor() { super(); super(); } }
for (const C of [Forgets, Twice]) try { new C(); } catch (e) { console.log(e.name, e.message); }
