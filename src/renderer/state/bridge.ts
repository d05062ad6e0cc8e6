import type { Answer, Bridge, Channel, Input } from '../../ipc/contract'
import { parsed, type Parsed } from '../../ipc/json-text'
import type { Result } from '../../ipc/messages'

declare global {
  interface Window {
    readonly knockon: Bridge
  }
}

export type Reply<Name extends Channel> = Parsed<Answer<Name>>

/** The preload script's bridge, with answers that come as JSON text parsed. */
export const bridge = {
  ...window.knockon,
  async request<Name extends Channel>(channel: Name, input: Input<Name>): Promise<Result<Reply<Name>>> {
    const result = await window.knockon.request(channel, input)
    return result.ok ? { ok: true, value: parsed(result.value) } : result
  },
}
