import type { Analysis, Change } from '../analysis/analysis'
import { GRAVITY, labelOf } from './change-links'
import type { Match, Matches, Subject } from './view-model'

const SHOWN = 50

interface Entry {
  readonly match: Match
  readonly text: string
  readonly attributes: readonly string[]
  /** The attributes' paths in lower case, one a line. */
  readonly attributeText: string
}

/** Finds what holds every word of a query in its address or an attribute's path. Values are never searched. */
export class SearchIndex {
  /** In the order in which equally good matches are shown. */
  private readonly entries: readonly Entry[]

  constructor({ changes, drift, outputs, dependencies }: Analysis) {
    const gravity = (entry: Entry): number => GRAVITY.indexOf(entry.match.action ?? 'no-op')
    this.entries = [
      ...changes
        .map((change, index) => changeEntry({ kind: 'change', index }, change))
        .sort((a, b) => gravity(a) - gravity(b)),
      ...drift.map((change, index) => changeEntry({ kind: 'drift', index }, change)),
      ...outputs.map(({ name, action }, index) =>
        entryOf({ subject: { kind: 'output', index }, address: `output.${name}`, action }),
      ),
      ...dependencies.nodes.map(({ id }) => entryOf({ subject: { kind: 'block', id }, address: id })),
    ]
  }

  find(query: string): Matches {
    const whole = query.trim().toLowerCase()
    const words = whole.split(/\s+/)
    const exact: Match[] = []
    const byAddress: Match[] = []
    const byAttribute: Match[] = []
    let total = 0
    for (const { match, text, attributes, attributeText } of this.entries) {
      const rest = words.filter((word) => !text.includes(word))
      if (!rest.every((word) => attributeText.includes(word))) continue
      total++
      const [word] = rest
      if (word === undefined) (text === whole ? exact : byAddress).push(match)
      else if (byAttribute.length < SHOWN)
        byAttribute.push({
          ...match,
          attribute: attributes.find((path) => path.toLowerCase().includes(word)),
        })
    }
    return { best: [...exact, ...byAddress.slice(0, SHOWN), ...byAttribute].slice(0, SHOWN), total }
  }
}

function changeEntry(subject: Subject, change: Change): Entry {
  const attributes = change.attributes.map(({ path }) => path)
  return entryOf({ subject, address: labelOf(change), action: change.action }, attributes)
}

function entryOf(match: Match, attributes: readonly string[] = []): Entry {
  const attributeText = attributes.join('\n').toLowerCase()
  return { match, text: match.address.toLowerCase(), attributes, attributeText }
}
