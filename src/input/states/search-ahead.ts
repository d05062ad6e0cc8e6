import { availableParallelism } from 'node:os'
import { MessageChannel, Worker } from 'node:worker_threads'
import { ZIP_SIGNATURE } from '../../core/plan/binary/archive'
import type { Shortcuts } from '../../core/plan/binary/read-binary-plan'
import { threadProgram } from '../thread-program'
import { searchedBy, STATES } from './state-claims'

/** The states of a smaller file are searched in the time that a thread takes to start. */
const SMALLEST_WORTH_A_THREAD = 1_500_000

/** Has another core unpack and search the states of a large saved plan, while this one reads its changes. */
export function searchStatesAhead(plan: Uint8Array): Shortcuts['searchedState'] {
  const program = threadProgram('state-thread')
  const isSaved = String.fromCharCode(...plan.subarray(0, ZIP_SIGNATURE.length)) === ZIP_SIGNATURE
  if (!program || !isSaved || plan.length < SMALLEST_WORTH_A_THREAD || availableParallelism() < 2)
    return undefined
  const claims = new Int32Array(new SharedArrayBuffer(STATES.length * Int32Array.BYTES_PER_ELEMENT))
  const { port1: ours, port2: theirs } = new MessageChannel()
  new Worker(program, { workerData: { plan, line: { claims, port: theirs } }, transferList: [theirs] })
    // The states that it leaves are searched here.
    .on('error', () => undefined)
    .unref()
  return searchedBy({ claims, port: ours })
}
