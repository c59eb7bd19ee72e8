class Account {
  #balance = 0;
  static #count = 0;
  constructor() { Account.#count++; }
  #check(n) { if (n < 0) throw new Error("negative"); }
  get #doubled() { return this.#balance * 2; }
  deposit(n) { this.#check(n); this.#balance += n; return this; }
  report() { return [this.#balance, this.#doubled, Account.#count]; }
  static is(o) { return #balance in o; }
  static peek(o) { return o.#balance; }
  static poke(o) { o.#balance = 1; }
}
class Savings extends Account { #balance = "own"; mine() { return this.#balance; } }
const s = new Savings().deposit(5);
s["#balance"] = "public";
console.log(s.report(), s.mine(), s, Account.is(s), Account.is({}), JSON.stringify(new Account()));
for (const f of [Account.peek, Account.poke]) try { f({}); } catch (e) { console.log(e.message); }
class Stack { #items = []; push(x) { this.#items.push(x); return this; } get size() { return this.#items.length; } }
console.log(new Stack().push(1).push(2).size);
