const s = "abcabc";
for (const part of ["", "a", "bc", "x", "abcabcd"]) {
  for (const at of [undefined, -1, 2, 99, NaN]) console.log(s.indexOf(part, at), s.lastIndexOf(part, at), s.includes(part, at), s.startsWith(part, at), s.endsWith(part, at));
}
console.log("1null".indexOf(null), "a1".includes(1));
