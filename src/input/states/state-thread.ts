// The program of the thread that searches a large saved plan's states.
import { workerData } from 'node:worker_threads'
import { searchUnclaimed, type StateLine } from './state-claims'

const { plan, line } = workerData as { plan: Uint8Array; line: StateLine }
searchUnclaimed(plan, line)
