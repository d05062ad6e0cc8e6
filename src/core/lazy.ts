import { remember } from './remember'

/** Computes on the first call only, and then lets go of `compute` and of all that it holds. */
export function lazy<T>(compute: () => T): () => T {
  let state: { compute: () => T } | { value: T } = { compute }
  return () => {
    if ('compute' in state) state = { value: state.compute() }
    return state.value
  }
}

const COMPUTE = Symbol('compute')
type Computes = Readonly<Record<string, () => unknown>>
type Results<Source extends Record<Name, () => unknown>, Name extends keyof Source> = {
  [Field in Name]: ReturnType<Source[Field]>
}
const getters = new Map<string, PropertyDescriptor>()

function getterOf(name: string): PropertyDescriptor {
  return remember(getters, name, () => ({
    enumerable: true,
    get(this: { [COMPUTE]: Computes }) {
      return this[COMPUTE][name]?.()
    },
  }))
}

/**
 * Adds fields that are read through functions: those of `computes` that are named, or else all its own. All objects
 * share the getters, since V8 keeps one that has its own as a slow, large dictionary.
 */
export function withLazyFields<
  Plain extends object,
  Source extends Record<Name, () => unknown>,
  Name extends keyof Source = keyof Source,
>(plain: Plain, computes: Source, names?: readonly Name[]): Plain & Results<Source, Name> {
  Object.defineProperty(plain, COMPUTE, { value: computes })
  for (const name of names ?? Object.keys(computes))
    Object.defineProperty(plain, name, getterOf(String(name)))
  return plain as Plain & Results<Source, Name>
}
