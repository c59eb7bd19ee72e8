interface Link { next: Link | null; label: string; data: number[] }
let kept: Link | null = null;
const index = new Map<string, Link>();
for (let i = 0; i < 400000; i++) {
  const link: Link = { next: kept, label: `a label that is long enough for a rope ${i}`, data: [i, i / 2] };
  if (i % 1000 === 0) index.set(link.label.slice(5), (kept = link));
}
let sum = 0;
for (let link = kept; link; link = link.next) sum += index.get(link.label.slice(5))!.data[1] + link.label.length;
console.log(sum);
