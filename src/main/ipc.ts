import { ipcMain, type IpcMainInvokeEvent, type WebContents } from 'electron'
import { REQUESTS, type Answer, type Channel, type Events, type Input } from '../ipc/contract'
import { PAGE_URL } from './desktop/page-protocol'
import { resultOf } from './failure'

export type Handlers = {
  readonly [Name in Channel]: (input: Input<Name>) => Answer<Name> | Promise<Answer<Name>>
}

/** The main process's end of the contract, and the only code that touches Electron's own messaging. */
export class WindowLink {
  private contents?: WebContents
  /** Events wait here until the page listens. */
  private waiting: (() => void)[] | undefined = []

  tell<Name extends keyof Events>(event: Name, payload: Events[Name]): void {
    if (this.waiting) this.waiting.push(() => this.tell(event, payload))
    else if (this.contents?.isDestroyed() === false) this.contents.send(event, payload)
  }

  serve(contents: WebContents, handlers: Handlers): void {
    this.contents = contents
    for (const channel of Object.keys(REQUESTS) as Channel[]) {
      const handle = handlers[channel] as (input: unknown) => unknown
      ipcMain.handle(channel, (event, input: unknown) =>
        resultOf(() => {
          if (!this.isFromPage(event)) throw new Error('Only the window may ask.')
          const parsed = REQUESTS[channel].input.safeParse(input)
          if (!parsed.success) throw new Error(`The request ${channel} is malformed.`)
          if (channel === 'start') setImmediate(() => this.flush())
          return handle(parsed.data)
        }),
      )
    }
  }

  private isFromPage({ senderFrame }: IpcMainInvokeEvent): boolean {
    return (
      senderFrame !== null && senderFrame === this.contents?.mainFrame && senderFrame.url.startsWith(PAGE_URL)
    )
  }

  private flush(): void {
    const waiting = this.waiting ?? []
    this.waiting = undefined
    for (const send of waiting) send()
  }
}
