import { clipboard } from 'electron'
import { basename, resolve } from 'node:path'
import type { Comparison } from '../../core/comparison/comparison'
import { InputError } from '../../core/input-error'
import { isDirectory } from '../../input/read-inputs'
import type { Input } from '../../ipc/contract'
import type { Opened, PlanDocument } from '../../ipc/messages'
import type { Source } from '../../ipc/schemas'
import { examplePath } from '../examples'
import { inView, type Services } from '../services'
import type { Place } from '../store/history'
import type { Recipe } from '../worker/plan-jobs'
import type { Control } from '../worker/protocol'
import type { Directories } from './directories'
import type { OpenDocument } from './open-document'
import { PlanLoader, type LoadedPlan } from './plan-loader'
import { reopen, requireEntry } from './reopen'

/** The window's requests that load a plan. */
export class Opening {
  constructor(
    private readonly services: Services,
    private readonly document: OpenDocument,
    private readonly directories: Directories,
  ) {}

  open({ source, passphrase }: Input<'open'>): Promise<Opened> {
    return inView(this.services, 'open', async (control) => {
      if (source.kind === 'history') return this.openEntry(source.entry, passphrase, control)
      if (source.kind === 'path' && (await isDirectory(source.path))) {
        return { kind: 'directory', setup: await this.directories.setUp(source.path) }
      }
      const { place, plan } = await locate(source)
      const loaded = await this.load(place, { plan, passphrase }, control)
      return { kind: 'document', document: this.document.show(loaded) }
    })
  }

  amend({ sources, graph, revealValues }: Input<'amend'>): Promise<PlanDocument> {
    return inView(this.services, 'open', (control) =>
      this.document.about(undefined, async ({ place, recipe }) => {
        if (!recipe) throw new InputError('This plan is shown from the history. Open its file again first.')
        const amended = {
          ...recipe,
          sourceDirectory: sources ?? recipe.sourceDirectory,
          graphFile: graph ?? recipe.graphFile,
          revealValues: revealValues ?? recipe.revealValues,
        }
        return this.document.show(await this.load(place, amended, control))
      }),
    )
  }

  compare({ other, otherIs, passphrase }: Input<'compare'>): Promise<Comparison> {
    const { store, workers } = this.services
    return inView(this.services, 'compare', async (control) => {
      const json =
        other.kind === 'history'
          ? requireEntry(store.history.report(other.entry))
          : await workers.use(async (worker) => {
              await worker.call('read', { plan: other.path }, control)
              await worker.call('analyse', { passphrase }, control)
              return (await worker.call('packReport', undefined, control)).json
            })
      return this.document.about(undefined, ({ worker }) => worker.call('compare', { other: json, otherIs }))
    })
  }

  private load(place: Place, recipe: Recipe, control: Control): Promise<LoadedPlan> {
    const { store, workers } = this.services
    return workers.keepFor((worker) => new PlanLoader(worker, store, control).load(place, recipe))
  }

  private openEntry(id: number, passphrase: string | undefined, control: Control): Promise<Opened> {
    const { store, workers } = this.services
    const entry = requireEntry(store.history.get(id))
    return workers.keepFor(async (worker) => {
      const loaded = await reopen(entry, passphrase, { worker, store, control })
      if (loaded) return { kind: 'document', document: this.document.show(loaded) }

      const report = await worker.call('readReport', requireEntry(store.history.report(id)), control)
      worker.kill()
      this.document.close()
      return { kind: 'record', record: { entry, report } }
    })
  }
}

async function locate(
  source: Exclude<Source, { kind: 'history' }>,
): Promise<{ place: Place; plan: Recipe['plan'] }> {
  if (source.kind === 'clipboard') {
    const text = await clipboard.readText()
    if (text.trim() === '')
      throw new InputError('The clipboard holds no text. Copy the output of `terraform plan`.')
    return {
      place: { origin: 'pasted', name: 'Pasted plan' },
      plan: { plan: new TextEncoder().encode(text) },
    }
  }
  const path = source.kind === 'example' ? examplePath(source.id) : resolve(source.path)
  return {
    place: { origin: source.kind === 'example' ? 'example' : 'file', name: basename(path), path },
    plan: path,
  }
}
