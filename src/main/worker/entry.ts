// The program of a utility process: it runs the jobs that the main process sends.
import { cancelled, resultOf } from '../failure'
import { JOBS } from './jobs'
import type { Control, FromWorker, ToWorker } from './protocol'

const running = new Map<number, AbortController>()

function send(message: FromWorker): void {
  process.parentPort.postMessage(message)
}

async function run(id: number, name: string, input: unknown): Promise<void> {
  const job = JOBS[name as keyof typeof JOBS] as (input: unknown, control: Control) => unknown
  const controller = new AbortController()
  running.set(id, controller)
  const result = await resultOf(() =>
    job(input, {
      signal: controller.signal,
      onProgress: (progress) => send({ kind: 'progress', id, progress }),
    }),
  )
  running.delete(id)
  send({ kind: 'result', id, result })
}

process.parentPort.on('message', ({ data }: { data: ToWorker }) => {
  if (data.kind === 'call') void run(data.id, data.job, data.input)
  else running.get(data.id)?.abort(cancelled())
})

// Ctrl+C in a terminal reaches every process of the app. The main process then ends this one, once its job has cleaned up.
process.on('SIGINT', () => {})
