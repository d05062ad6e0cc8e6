import { quote } from './address'

/** Steps into a value: attribute names and map keys as strings, list positions as numbers. */
export type AttributePath = readonly (string | number)[]

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_-]*$/u

/** `triggers.member_id`, `subject[0].common_name`, `tags["a.b"]`. */
export function formatPath(path: AttributePath): string {
  let text = ''
  for (const step of path) {
    if (typeof step === 'number') text += `[${step}]`
    else if (IDENTIFIER.test(step)) text += text ? `.${step}` : step
    else text += `[${quote(step)}]`
  }
  return text
}

export function startsWithPath(path: AttributePath, prefix: AttributePath): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index])
}

/** True when one path is the other, or lies inside it. */
export function pathsOverlap(a: AttributePath, b: AttributePath): boolean {
  return startsWithPath(a, b) || startsWithPath(b, a)
}
