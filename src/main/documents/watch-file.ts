import { stat, unwatchFile, watchFile, type Stats } from 'node:fs'

const POLL_MS = 300
/** Longer than a poll, so that a file that is still being written is not read. */
const QUIET_MS = 450

/**
 * Calls back when a file has changed and come to rest, and returns the function that stops watching. Polling, unlike
 * the system's notifications, follows a file that is replaced or made again, and works on network drives.
 */
export function watchForChanges(path: string, readAt: number, onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined
  const listener = (now: Stats): void => {
    clearTimeout(timer)
    // `terraform show -json > plan.json` leaves the file empty for as long as Terraform thinks.
    if (now.size > 0) timer = setTimeout(onChange, QUIET_MS)
  }
  let watching = true
  watchFile(path, { interval: POLL_MS, persistent: false }, listener)
  // It may have changed already, while it was being analysed.
  stat(path, (error, now) => {
    if (watching && !error && now.mtimeMs > readAt) listener(now)
  })
  return () => {
    watching = false
    clearTimeout(timer)
    unwatchFile(path, listener)
  }
}
