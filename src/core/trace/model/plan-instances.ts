import type { InstanceAddress } from '../../address/address'
import type { Plan } from '../../plan/plan'
import { Instance, type Records } from './instance'

/** Every instance that the changes or the states tell of, each with all its records. */
export function instancesIn(plan: Plan): Instance[] {
  const drifts = new Map(plan.drift.filter((d) => d.action !== 'no-op').map((d) => [d.address.text, d]))
  const previous = plan.previousState?.dataInstances() ?? []
  const lastResults = new Map(previous.map((data) => [data.address.text, data]))
  // A block with no recorded result may never have been applied, so its instances are not known to be new.
  const recordedBlocks = new Set(previous.map(({ address }) => address.block))
  const lookups = new Set<string>()

  function lookup({ text, block }: InstanceAddress): Records {
    lookups.add(text)
    const lastResult = lastResults.get(text)
    return { lastResult, fate: !lastResult && recordedBlocks.has(block) ? 'added' : undefined }
  }

  const instances = plan.changes.map((change) => {
    const { address } = change
    if (address.mode === 'data') return new Instance(address, { change, ...lookup(address) })
    return new Instance(address, { change, drift: change.deposedKey ? undefined : drifts.get(address.text) })
  })
  for (const result of plan.refreshedState?.dataInstances() ?? []) {
    const { address } = result
    if (!lookups.has(address.text)) instances.push(new Instance(address, { result, ...lookup(address) }))
  }
  // A plan that stopped early also lacks the lookups that it never reached.
  for (const lastResult of plan.errored || !plan.refreshedState ? [] : previous) {
    const { address } = lastResult
    if (!lookups.has(address.text)) instances.push(new Instance(address, { lastResult, fate: 'removed' }))
  }
  return instances
}
