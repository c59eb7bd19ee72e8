import { morphShared, morphEvent } from 'morph'
export interface Card { id: number; title: string; tags: string[] }
export const [cards, setCards] = morphShared<Card[]>([{ id: 1, title: 'one', tags: ['a'] }, { id: 2, title: 'two', tags: [] }])
export const moved = morphEvent<{ id: number }>()
export const reset = morphEvent()
export function total() { return cards.length }
