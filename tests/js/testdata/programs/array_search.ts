const a = [1, NaN, "1", 0, undefined, 1];
console.log(a.indexOf(1), a.indexOf(1, 1), a.indexOf(NaN), a.indexOf(-0), a.lastIndexOf(1), a.lastIndexOf(1, -2), a.includes(NaN), a.includes(undefined), a.includes("1", -2));
const people = [{ age: 3 }, { age: 30 }, { age: 40 }], adult = (p: { age: number }) => p.age > 17;
console.log(people.find(adult), people.findIndex(adult), people.findLast(adult), people.findLastIndex(adult), people.find(() => false), people.some(adult), people.every(adult), [].every(adult));
