import { morphShared } from 'morph'

export type Range = 'Week' | 'Month' | 'Year'

export const [range, setRange] = morphShared<Range>('Year')

const LABELS: Record<Range, string> = {
  Week: 'Mon Tue Wed Thu Fri Sat Sun',
  Month: '1 4 7 10 13 16 19 22 25 28',
  Year: 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec',
}
const DAYS: Record<Range, number> = { Week: 1, Month: 3, Year: 30 }

/** Made-up sales for the chosen range: a rising wave. */
export function sales() {
  return LABELS[range].split(' ').map((label, i) => {
    const orders = Math.round(DAYS[range] * (22 + 2.4 * i + 5 * Math.sin(i * 1.1 + 2.3)))
    return { label, orders, revenue: orders * (41 + (i * 7) % 9) }
  })
}

export const CHANNELS = [
  { name: 'Search', share: 46, color: '#818cf8' },
  { name: 'Direct', share: 27, color: '#22d3ee' },
  { name: 'Social', share: 17, color: '#f472b6' },
  { name: 'Email', share: 10, color: '#fbbf24' },
]

export const ORDERS = [
  { id: 4821, item: 'Walnut standing desk', city: 'Lisbon', total: 640, status: 'Paid' },
  { id: 4820, item: 'Brass reading lamp', city: 'Kyoto', total: 128, status: 'Packing' },
  { id: 4819, item: 'Wool rug, 2 × 3 m', city: 'Reykjavík', total: 1290, status: 'Shipped' },
]

export function grouped(n: number): string {
  return n < 1000 ? String(n) : `${grouped(Math.floor(n / 1000))},${String(n % 1000).padStart(3, '0')}`
}
