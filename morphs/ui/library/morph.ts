// What a component imports from 'morph'. The compiler knows each use, and none is left to run.
export type Children = unknown;
export interface UIEvent {}

export function morphState(): void {}
export function morphShared(): void {}
export function morphEvent(): void {}
export function morphEffect(): void {}
export const CSS = {};
