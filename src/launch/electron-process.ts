import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join } from 'node:path'
import { isRoot } from './programs'
import { SetupError } from './setup-error'

const KEPT_LOG_LENGTH = 4000

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Chromium refuses to start its sandbox as root. Everyone else keeps it. */
export function electronFlags(): string[] {
  return isRoot() ? ['--no-sandbox'] : []
}

/** Runs the app until it is closed. Chromium logs a good deal on a healthy run, so the log is shown only on failure. */
export async function runElectron(binary: string, args: string[]): Promise<void> {
  const electron = spawn(binary, [...electronFlags(), ...args], {
    // Some editors' terminals set this, and it would turn Electron into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let log = ''
  electron.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (log = (log + text).slice(-KEPT_LOG_LENGTH)))
  const passOn = (signal: NodeJS.Signals): boolean => electron.kill(signal)
  process.once('SIGINT', passOn).once('SIGTERM', passOn)

  const [status] = (await once(electron, 'close')) as [number | null]
  if (status === 0 || electron.killed) return
  if (/SUID sandbox helper|No usable sandbox/.test(log)) {
    const helper = JSON.stringify(join(dirname(binary), 'chrome-sandbox'))
    throw new SetupError(
      "This system allows no user namespaces, so Chromium's sandbox needs its helper. Run this, then try again:\n\n" +
        `  sudo chown root ${helper} && sudo chmod 4755 ${helper}\n`,
    )
  }
  throw new SetupError(`The window ended with an error. Electron's last words:\n${log.trimEnd()}`)
}
