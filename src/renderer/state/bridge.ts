import type { Bridge } from '../../ipc/contract'

declare global {
  interface Window {
    readonly knockon: Bridge
  }
}

export const bridge = window.knockon
