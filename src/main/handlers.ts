import { clipboard } from 'electron'
import { VIEW_REQUESTS, type Input, type ViewChannel } from '../ipc/contract'
import { describePlan } from '../terraform/plan-command'
import { choosePath } from './desktop/dialogs'
import { Directories } from './documents/directories'
import type { OpenDocument } from './documents/open-document'
import { Opening } from './documents/opening'
import { Pictures } from './documents/pictures'
import { EXAMPLES } from './examples'
import type { Handlers } from './ipc'
import type { Services } from './services'

/** Who answers each of the window's requests. */
export function createHandlers(services: Services, document: OpenDocument): Handlers {
  const { store, lanes } = services
  const directories = new Directories(services, document)
  const opening = new Opening(services, document, directories)
  const pictures = new Pictures(services, document)

  const changeHistory = (change: () => void): void => {
    try {
      change()
    } finally {
      services.changed()
    }
  }

  return {
    ...viewHandlers(document),

    start: () => ({
      platform: process.platform,
      examples: EXAMPLES,
      panes: store.settings.get('panes') ?? {},
      warnings: store.warnings,
    }),
    'save-panes': (panes) => store.settings.set('panes', panes),
    'copy-text': (text) => clipboard.writeText(text),
    choose: choosePath,

    open: (input) => opening.open(input),
    amend: (input) => opening.amend(input),
    compare: (input) => opening.compare(input),
    close: () => {
      void lanes.cancelAll()
      document.close()
    },
    cancel: () => lanes.cancelAll(),

    picture: (input) => pictures.picture(input),
    export: (input) => pictures.export(input),

    'directory:describe': (request) => describePlan(request),
    'directory:plan': (input) => directories.plan(input),
    'directory:init': (input) => directories.init(input),
    'directory:try-fix': (input) => directories.tryFix(input),

    'history:list': () => store.history.list(),
    'history:note': ({ entry, note }) => changeHistory(() => store.history.setNote(entry, note)),
    'history:delete': (entry) => changeHistory(() => store.deleteEntry(entry)),
    'history:clear': () => changeHistory(() => store.clearHistory()),
  }
}

/** Every view is passed on as it is, to the process that holds the plan. */
function viewHandlers(document: OpenDocument): Pick<Handlers, ViewChannel> {
  const forward = (channel: ViewChannel) => (input: Input<ViewChannel>) =>
    document.about(input, ({ worker }) => worker.call('view', { channel, input }))
  const channels = Object.keys(VIEW_REQUESTS) as ViewChannel[]
  return Object.fromEntries(channels.map((channel) => [channel, forward(channel)])) as Pick<
    Handlers,
    ViewChannel
  >
}
