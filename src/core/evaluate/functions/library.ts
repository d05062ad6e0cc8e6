import type { Builtin } from './builtin'
import { CHOICE_FUNCTIONS } from './choices'
import { CONVERSION_FUNCTIONS } from './conversions'
import { ENVIRONMENT_FUNCTIONS } from './environment'
import { LIST_FUNCTIONS } from './lists'
import { MAP_FUNCTIONS } from './maps'
import { QUERY_FUNCTIONS } from './queries'

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  [
    CHOICE_FUNCTIONS,
    CONVERSION_FUNCTIONS,
    ENVIRONMENT_FUNCTIONS,
    LIST_FUNCTIONS,
    MAP_FUNCTIONS,
    QUERY_FUNCTIONS,
  ].flatMap((family) => Object.entries(family)),
)
