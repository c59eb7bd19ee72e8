const overflows = (f: () => unknown) => { try { f(); } catch (e: any) { console.log(e instanceof RangeError, e.message); } };
function tail(n: number): number { return tail(n + 1); }
const ping = (n: number): number => 1 + pong(n), pong = (n: number): number => 1 + ping(n);
const viaGetter = { get x(): number { return this.x; } };
const viaMap = (xs: number[]): unknown => xs.map(() => viaMap(xs));
class Endless { child: Endless = new Endless(); }
overflows(() => tail(0));
overflows(() => ping(0));
overflows(() => viaGetter.x);
overflows(() => viaMap([1]));
overflows(() => new Endless());
const depth = (n: number): number => (n === 0 ? 0 : 1 + depth(n - 1));
console.log(depth(5000));
