console.log("Hello, Wörld ß ǆ ﬁ ÿ 𐐨".toUpperCase(), "ÀÉÎ İ ΟΔΟΣ ΣΑΣ. Σ 𐐀 ЖУК".toLowerCase());
let sum = 0;
for (let c = 0; c < 0x11000; c++) {
  const s = String.fromCodePoint(c), both = s.toUpperCase() + s.toLowerCase();
  // Later versions of Unicode keep adding letters above this.
  if (c < 0x180 || (c >= 0x370 && c < 0x530)) for (let i = 0; i < both.length; i++) sum = (sum * 33 + both.charCodeAt(i)) | 0;
}
console.log(sum);
