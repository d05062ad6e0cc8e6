import { isRoot } from './programs'

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Chromium refuses to start its sandbox as root. Everyone else keeps it. */
export function electronFlags(): string[] {
  return isRoot() ? ['--no-sandbox'] : []
}
