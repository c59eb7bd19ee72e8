export { twice as double } from './other file.cc'
