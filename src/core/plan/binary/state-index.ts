import { findJsonDocuments, parseJson } from '../json/json-documents'
import { asArray, asObject } from '../json/json-fields'

/** Terraform indents by two spaces, and a JSON string cannot hold a line break, so these are structure. */
const INDENTED = {
  firstResource: '\n  "resources": [\n    {\n      "mod',
  resourceStart: '\n    {\n',
  resourceEnd: '\n    }',
  wanted: [
    { text: '"mode": "data"', sought: 'mode"' },
    { text: '"status": "tainted"', sought: 'tainted' },
    { text: '"sensitive_attributes": [\n', sought: 'nsitive_attributes":' },
  ],
}

/** OpenTofu writes one line. Attributes have their keys sorted, so only a resource has `type` before `name`. */
const COMPACT = {
  firstResource: /"resources":\[\{(?:"module":".{1,2000}?",)?"mode":"\w+","type":"[^"]+","name":"/,
  resourceHead: /"mode":"\w+","type":"[^"]+","name":"/g,
  wanted: ['"mode":"data"', '"status":"tainted"', '"sensitive_attributes":[['],
}

/** A state is mostly spaces and quotes, so a part of the text that has few is found twice as fast as the whole. */
function find(state: Buffer, { text, sought }: { text: string; sought: string }, from: number): number {
  const lead = text.indexOf(sought)
  for (let at = from + lead; (at = state.indexOf(sought, at)) >= 0; at++) {
    if (state.toString('latin1', at - lead, at - lead + text.length) === text) return at - lead
  }
  return -1
}

function indentedResources(state: Buffer, first: number): string[] {
  const endByStart = new Map<number, number>()
  for (const needle of INDENTED.wanted) {
    for (let end = first, at; (at = find(state, needle, end)) >= 0;) {
      const start = state.lastIndexOf(INDENTED.resourceStart, at)
      const closing = state.indexOf(INDENTED.resourceEnd, at)
      if (start < end || closing < 0) throw new RangeError('The resources do not follow one another')
      end = closing + INDENTED.resourceEnd.length
      endByStart.set(start, end)
    }
  }
  return [...endByStart].sort(([a], [b]) => a - b).map(([start, end]) => state.toString('utf8', start, end))
}

function compactResources(state: string): string[] {
  const starts: number[] = []
  for (const { index } of state.matchAll(COMPACT.resourceHead)) {
    const start = state[index - 1] === '{' ? index - 1 : state.lastIndexOf('{"module":"', index)
    if (start <= (starts.at(-1) ?? 0)) throw new RangeError('The resources do not follow one another')
    starts.push(start)
  }
  return starts
    .map((start, position) => state.slice(start, starts[position + 1]))
    .filter((text) => COMPACT.wanted.some((needle) => text.includes(needle)))
    .map((text) => text.slice(0, findJsonDocuments(text)[0]?.end))
}

/**
 * At least the resources of a state that are data, are tainted or hold a mark. In the two layouts that are really
 * written they are found without parsing the others, which are nearly all of a large state.
 */
export function wantedResources(state: Buffer): readonly unknown[] {
  const first = state.indexOf(INDENTED.firstResource)
  if (first >= 0) return indentedResources(state, first).map(parseJson)
  const text = state.toString()
  if (COMPACT.firstResource.test(text)) return compactResources(text).map(parseJson)
  return asArray(asObject(parseJson(text)).resources)
}
