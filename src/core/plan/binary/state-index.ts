import { findJsonDocuments, parseJson } from '../json/json-documents'
import { asArray, asObject } from '../json/json-fields'

/** `values` are the lookups, and what holds a sensitive mark. Taints are seldom asked for, and cost a pass of their own. */
export type StateSearch = 'values' | 'taints'

/** Terraform indents by two spaces, and a JSON string cannot hold a line break, so these are structure. */
const INDENTED = {
  firstResource: '\n  "resources": [\n    {\n      "mod',
  resourceStart: '\n    {\n',
  resourceEnd: '\n    }',
  values: [
    { text: '"mode": "data"', sought: 'mode"' },
    { text: '"sensitive_attributes": [\n', sought: 've_at' },
  ],
  taints: [{ text: '"status": "tainted"', sought: 'tainted' }],
}

/** OpenTofu writes one line. Attributes have their keys sorted, so only a resource has `type` before `name`. */
const COMPACT = {
  firstResource: /"resources":\[\{(?:"module":".{1,2000}?",)?"mode":"\w+","type":"[^"]+","name":"/,
  resourceHead: /"mode":"\w+","type":"[^"]+","name":"/g,
  values: ['"mode":"data"', '"sensitive_attributes":[['],
  taints: ['"status":"tainted"'],
}

function standsAt(state: Buffer, bytes: Buffer, start: number): boolean {
  for (let at = bytes.length - 1; at >= 0; at--) if (state[start + at] !== bytes[at]) return false
  return true
}

/** A state is mostly spaces and quotes, so a part of the text that starts with a rare letter is found much sooner. */
function find(state: Buffer, { text, sought }: { text: string; sought: string }, from: number): number {
  const lead = text.indexOf(sought)
  const bytes = Buffer.from(text)
  for (let at = from + lead; (at = state.indexOf(sought, at)) >= 0; at++) {
    if (standsAt(state, bytes, at - lead)) return at - lead
  }
  return -1
}

function indentedResources(state: Buffer, first: number, search: StateSearch): string[] {
  const endByStart = new Map<number, number>()
  for (const needle of INDENTED[search]) {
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

function compactResources(state: string, search: StateSearch): string[] {
  const starts: number[] = []
  for (const { index } of state.matchAll(COMPACT.resourceHead)) {
    const start = state[index - 1] === '{' ? index - 1 : state.lastIndexOf('{"module":"', index)
    if (start <= (starts.at(-1) ?? 0)) throw new RangeError('The resources do not follow one another')
    starts.push(start)
  }
  return starts
    .map((start, position) => state.slice(start, starts[position + 1]))
    .filter((text) => COMPACT[search].some((needle) => text.includes(needle)))
    .map((text) => text.slice(0, findJsonDocuments(text)[0]?.end))
}

/**
 * At least the resources of a state that the search is for. In the two layouts that are really
 * written they are found without parsing the others, which are nearly all of a large state.
 */
export function wantedResources(state: Buffer, search: StateSearch): readonly unknown[] {
  const first = state.indexOf(INDENTED.firstResource)
  if (first >= 0) return indentedResources(state, first, search).map(parseJson)
  const text = state.toString()
  if (COMPACT.firstResource.test(text)) return compactResources(text, search).map(parseJson)
  return asArray(asObject(parseJson(text)).resources)
}
