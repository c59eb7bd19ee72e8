class Base { constructor() { this.early = this.peek(); } peek() { return "base"; } }
class Derived extends Base { value = 5; declared; constructor() { super(); console.log(this.early, this.value, this.declared); this.declared = 1; } peek() { return this.value; } }
new Derived();
class Order { a = (console.log("a"), 1); b = this.a + 1; c = this.d; d = 4; arrow = () => this.b; constructor(x = console.log("default")) { console.log("body"); } }
const { arrow, c } = new Order();
console.log(arrow(), c);
class Maybe { constructor(has) { if (has) this.x = 1; this.y = 2; } }
console.log(new Maybe(false).x, new Maybe(true).x);
class Reset extends Maybe { y; }
console.log(new Reset(true).y);
class Leaves { constructor(early) { if (early) return; this.n = 1; } }
console.log(new Leaves(true).n, new Leaves(false).n);
class Hooked { constructor() { this.v = 1; } }
class Hook extends Hooked { set v(x) { console.log("hook", x); } get v() { return "got"; } }
console.log(new Hook().v, new Hooked().v);
