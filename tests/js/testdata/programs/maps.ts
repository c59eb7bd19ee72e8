const key = {}, m = new Map<unknown, unknown>([["a", 1], [NaN, 2], [-0, 3], [key, 4]]);
console.log(m.get("a"), m.get(NaN), m.get(0), m.get(key), m.get({}), m.has("b"), m.set("a", 9).size, m.delete(NaN), m.delete(NaN), m);
console.log([...m.keys()], [...m.values()], m.entries(), m.keys(), new Map(m).size, new Map());
m.forEach((v, k, self) => console.log(k, v, self === m));
m.clear();
const recent = new Map<number, number>();
for (let i = 0; i < 50000; i++) { recent.delete(i % 700); recent.set(i % 700, i); if (recent.size > 3) recent.delete(recent.keys().next().value!); }
console.log(m.size, recent);
class Tally extends Map<string, number> { get(k: string) { return super.get(k) ?? 0; } }
console.log(new Tally([["a", 1]]), new Tally().get("z"));
