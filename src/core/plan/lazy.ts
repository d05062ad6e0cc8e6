/** Computes on the first call only, and then lets go of `compute` and of all that it holds. */
export function lazy<T>(compute: () => T): () => T {
  let state: { compute: () => T } | { value: T } = { compute }
  return () => {
    if ('compute' in state) state = { value: state.compute() }
    return state.value
  }
}
