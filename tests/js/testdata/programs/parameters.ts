function f(a: number, b = a * 2, ...rest: number[]) { return `${a} ${b} [${rest}]`; }
console.log(f(1), f(1, undefined), f(1, null as any), f(1, 2, 3, 4), (f as any)());
let calls = 0;
const g = (list: number[] = [++calls]) => list;
console.log(g()[0], g()[0], g() === g(), f.length, g.length, f.name, g.name);
function area({ w = 1, h = w }: { w?: number; h?: number } = {}, [scale = 1] = [] as number[]) { return w * h * scale; }
console.log(area(), area({ w: 3 }), area({ w: 2, h: 5 }, [10]));
