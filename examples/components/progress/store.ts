import { morphEvent, morphShared } from 'morph'

// C++ sees these as app::store::setProgress and app::store::emit_finished.
export const [progress, setProgress] = morphShared(0)
export const finished = morphEvent<{ count: number; largest: number }>()
