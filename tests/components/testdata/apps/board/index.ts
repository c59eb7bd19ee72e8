export * from './store'
export { reset as cleared } from './store'
