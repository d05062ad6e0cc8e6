import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { hasDisplay } from '../../src/launch/electron-process'

export interface Display {
  env: Record<string, string>
  stop(): void
}

/** The person's own display, or else a fresh Xvfb. */
export async function startDisplay(): Promise<Display> {
  if (hasDisplay()) return { env: {}, stop: () => {} }
  const args = ['-displayfd', '1', '-screen', '0', '2048x1280x24', '-nolisten', 'tcp', '-noreset']
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] })
  const stop = () => {
    process.off('exit', stop)
    server.kill()
  }
  process.on('exit', stop)
  const [number] = await once(server.stdout, 'data')
  return { env: { DISPLAY: `:${String(number).trim()}` }, stop }
}
