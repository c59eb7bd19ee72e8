console.log("a-b-c".replace("-", "+"), "a-b-c".replaceAll("-", ""), "aaa".replaceAll("aa", "b"), "abc".replace("x", "y"), "ab".replaceAll("", "_"), "ab".replace("", "_"));
console.log("abc".replace("b", "[$&|$`|$'|$$|$1|$]$"), "a.b.".replaceAll(".", (match, at, whole) => `<${match}${at}${whole.length}>`));
