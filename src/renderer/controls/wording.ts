import type { Action } from '../../core/plan/plan'

export const ACTION_NAMES: Readonly<Record<Action, string>> = {
  replace: 'Replace',
  delete: 'Destroy',
  update: 'Update',
  create: 'Create',
  read: 'Read',
  forget: 'Forget',
  other: 'Other',
  'no-op': 'No change',
}

export function fileNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path
}

export function timeOf(milliseconds: number): string {
  const date = new Date(milliseconds)
  const today = date.toDateString() === new Date().toDateString()
  if (today) return `Today, ${date.toLocaleTimeString(undefined, { timeStyle: 'short' })}`
  return date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}

/** `Mod` is Command on a Mac and Ctrl elsewhere. */
export function keysOf(shortcut: string): string {
  return shortcut.replace('Mod+', navigator.userAgent.includes('Macintosh') ? '⌘' : 'Ctrl+')
}
