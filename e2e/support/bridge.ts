import type { Answer, Bridge, Channel, Events, Input } from '../../src/ipc/contract'
import { parsed } from '../../src/ipc/json-text'
import type { Failure, PlanDocument, Result } from '../../src/ipc/messages'
import type { RunningApp } from './running-app'

// For tests of the main process: they ask over the page's own bridge, as the window does.

type Page = { knockon: Bridge }

export function request<Name extends Channel>(app: RunningApp, channel: Name, input?: Input<Name>) {
  return app.page.evaluate(
    ([channel, input]) => (globalThis as unknown as Page).knockon.request(channel, input as never),
    [channel, input] as [Channel, unknown],
  ) as Promise<Result<Answer<Name>>>
}

export async function ask<Name extends Channel>(app: RunningApp, channel: Name, input?: Input<Name>) {
  const result = await request(app, channel, input)
  if (!result.ok) throw new Error(`${channel} failed: ${JSON.stringify(result.failure)}`)
  return parsed(result.value)
}

export async function refusal<Name extends Channel>(
  app: RunningApp,
  channel: Name,
  input?: Input<Name>,
): Promise<Failure> {
  const result = await request(app, channel, input)
  if (result.ok) throw new Error(`${channel} was not refused.`)
  return result.failure
}

export async function openPath(app: RunningApp, path: string, passphrase?: string): Promise<PlanDocument> {
  const opened = await ask(app, 'open', { source: { kind: 'path', path }, passphrase })
  if (opened.kind !== 'document') throw new Error(`${path} opened as a ${opened.kind}.`)
  return opened.document
}

/** The events of this name from now on, in a list that grows. */
export async function heard<Name extends keyof Events>(app: RunningApp, event: Name) {
  const payloads: Events[Name][] = []
  const name = `heard ${crypto.randomUUID()}`
  await app.page.exposeFunction(name, (payload: Events[Name]) => payloads.push(payload))
  await app.page.evaluate(
    ([event, name]) => {
      const page = globalThis as unknown as Page & Record<string, () => void>
      page.knockon.listen(event, page[name]!)
    },
    [event, name] as [keyof Events, string],
  )
  return payloads
}
