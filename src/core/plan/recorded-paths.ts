import type { AttributePath } from '../address/attribute-path'

/** A step into a set names its element by value, which no path can hold, so the path ends at the set. */
export function pathFromSteps(steps: readonly unknown[]): AttributePath {
  const path: (string | number)[] = []
  for (const step of steps) {
    if (typeof step !== 'string' && typeof step !== 'number') break
    path.push(step)
  }
  return path
}

export function distinctPaths(paths: readonly AttributePath[]): readonly AttributePath[] {
  if (paths.length < 2) return paths
  const byText = new Map(paths.map((path) => [JSON.stringify(path), path]))
  return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, path]) => path)
}
