const a = [3, 1, 2];
console.log(a.slice(), a.slice(1), a.slice(-2, -1), a.slice(2, 1), a.concat(4, [5], [[6]] as any), a.join(""), a.join(undefined));
console.log(a.toSorted(), a.toReversed(), a.toSpliced(1, 1, 7, 8), a.with(-1, 9), a, [1, [2, [3, [4]]]].flat(), [1, [2, [3]]].flat(Infinity));
console.log([...a.keys()], [...a.entries()], a.values().next());
