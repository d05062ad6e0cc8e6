import type { Change } from '../analysis/analysis'
import type { TraceGraph } from '../analysis/trace-graph'
import { isPlanned, labelOf } from './change-links'
import { reasonFor } from './reasons'
import type { ChangeRow } from './view-model'

const NAMED_ATTRIBUTES = 4

/** Every planned change, then what drifted, then the outputs. */
export function rowsOf(graph: TraceGraph): ChangeRow[] {
  const { changes, drift, outputs } = graph.analysis
  return [
    ...changes.flatMap((change, index) => {
      if (!isPlanned(change)) return []
      return [{ ...resourceRow('change', change, index), avoidable: graph.replacementOf(index)?.avoidable }]
    }),
    ...drift.map((change, index) => resourceRow('drift', change, index)),
    ...outputs.map(({ name, action, unknown }, index): ChangeRow => {
      const note = unknown ? 'known after apply' : ''
      return { kind: 'output', index, address: `output.${name}`, action, module: '', type: 'output', note }
    }),
  ]
}

function resourceRow(kind: 'change' | 'drift', change: Change, index: number): ChangeRow {
  const { action, block, mode, name } = change
  const type = mode === 'managed' ? change.type : `${mode}.${change.type}`
  const module = block.slice(0, -`.${type}.${name}`.length)
  return { kind, index, address: labelOf(change), action, module, type, note: noteOn(change) }
}

function noteOn(change: Change): string {
  const role = change.action === 'replace' ? 'forces' : 'changes'
  const told = change.action === 'replace' || change.action === 'update'
  const paths = told ? change.attributes.filter((each) => each.role === role).map(({ path }) => path) : []
  const notes = paths.slice(0, NAMED_ATTRIBUTES)
  if (paths.length > notes.length) notes.push(`${paths.length - notes.length} more`)
  const reason = reasonFor(change)
  if (reason) notes.push(reason)
  if (change.movedFrom) notes.push(`moved from ${change.movedFrom}`)
  if (change.importing) notes.push('imported')
  return notes.join(', ')
}
