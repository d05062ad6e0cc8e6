import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads'
import { openArchive } from '../../core/plan/binary/archive'
import { wantedResources } from '../../core/plan/binary/state-index'

/** The states of a saved plan, in the order in which the analysis asks for them. */
export const STATES = ['tfstate-prev', 'tfstate']

const [UNCLAIMED, SEARCHING, SETTLED] = [0, 1, 2]
/** A thread that runs out of memory never says so to one that waits. */
const LONGEST_WAIT_MS = 30_000

/** One end of the line between the two threads. Whichever comes to a state first searches it. */
export interface StateLine {
  /** Shared: one for each of `STATES`. */
  readonly claims: Int32Array
  readonly port: MessagePort
}

/** The helper's part. It passes over what it cannot read, so that the other thread meets the fault and reports it. */
export function searchUnclaimed(plan: Uint8Array, { claims, port }: StateLine): void {
  for (const [slot, member] of STATES.entries()) {
    if (Atomics.compareExchange(claims, slot, UNCLAIMED, SEARCHING) !== UNCLAIMED) continue
    try {
      const unpack = openArchive(Buffer.from(plan.buffer, plan.byteOffset, plan.length)).get(member)
      port.postMessage([member, unpack && wantedResources(unpack(), 'values')])
    } catch {
      port.postMessage([member, undefined])
    }
    Atomics.store(claims, slot, SETTLED)
    Atomics.notify(claims, slot)
  }
}

/** The analysis's part: what the helper found in a state, or `undefined` if the caller is to search it. */
export function searchedBy({ claims, port }: StateLine): (member: string) => readonly unknown[] | undefined {
  const found = new Map<string, readonly unknown[] | undefined>()
  return (member) => {
    const slot = STATES.indexOf(member)
    Atomics.compareExchange(claims, slot, UNCLAIMED, SETTLED)
    Atomics.wait(claims, slot, SEARCHING, LONGEST_WAIT_MS)
    for (let letter; (letter = receiveMessageOnPort(port));)
      found.set(...(letter.message as [string, readonly unknown[] | undefined]))
    return found.get(member)
  }
}
