import { realpath } from 'node:fs/promises'
import { basename } from 'node:path'
import type { FixTrial } from '../../core/comparison/comparison'
import { InputError } from '../../core/input-error'
import type { Input } from '../../ipc/contract'
import type { DirectorySetup, PlanDocument } from '../../ipc/messages'
import type { DirectoryRequest } from '../../ipc/schemas'
import { surveyDirectory } from '../../terraform/survey-directory'
import { inView, type Services } from '../services'
import { ifPossible } from '../store/database'
import type { Control } from '../worker/protocol'
import type { CallControl } from '../worker/worker'
import type { OpenDocument } from './open-document'
import { PlanLoader } from './plan-loader'

/** Terraform has a lock to release and temporary files to remove, so its job ends by itself. */
const patiently = (control: Control): CallControl => ({ ...control, killAfter: 'never' })

/** Runs Terraform, and only in directories that the person trusts. */
export class Directories {
  /** Consent holds until the app quits, even where the store cannot keep it. */
  private readonly unsavedConsent = new Set<string>()

  constructor(
    private readonly services: Services,
    private readonly document: OpenDocument,
  ) {}

  async setUp(path: string): Promise<DirectorySetup> {
    const directory = await canonical(path)
    return {
      directory,
      name: basename(directory),
      survey: await surveyDirectory(directory),
      options: ifPossible(() => this.services.store.directories.optionsOf(directory)) ?? {},
      trusted: this.isTrusted(directory),
    }
  }

  plan({ consent, ...asked }: Input<'directory:plan'>): Promise<PlanDocument> {
    const { store, workers } = this.services
    return inView(this.services, 'open', async (control) => {
      const request = await this.permit(asked, consent)
      return workers.keepFor(async (worker) => {
        const plan = await worker.call('plan', request, patiently(control))
        const place = {
          origin: 'directory',
          name: basename(request.directory),
          path: request.directory,
        } as const
        const loaded = await new PlanLoader(worker, store, control).load(place, { plan })
        const sinceLast = await this.document.changesIn(loaded)
        control.signal.throwIfAborted()
        return this.document.show(loaded, sinceLast)
      })
    })
  }

  init({ consent, ...asked }: Input<'directory:init'>): Promise<void> {
    return inView(this.services, 'terraform', async (control) => {
      const request = await this.permit(asked, consent)
      await this.services.workers.use((worker) => worker.call('init', request, patiently(control)))
    })
  }

  tryFix(input: Input<'directory:try-fix'>): Promise<FixTrial> {
    return inView(this.services, 'terraform', (control) =>
      this.document.about(input, async (open) => {
        const request = await this.permit(input.request, false)
        if (open.place.path !== request.directory)
          throw new InputError('The open plan is not of that directory.')
        const patch = await open.worker.call('patch', input)
        if (!patch) throw new InputError('This finding has no fix that can be applied mechanically.')
        const before = await open.worker.call('packReport', undefined)

        return this.services.workers.use(async (worker) => {
          const plan = await worker.call('planWithPatch', { request, diff: patch.diff }, patiently(control))
          await worker.call('read', { plan }, control)
          await worker.call('analyse', {}, control)
          return worker.call('judgeFix', { before: before.json, finding: input.finding }, control)
        })
      }),
    )
  }

  private isTrusted(directory: string): boolean {
    const saved = ifPossible(() => this.services.store.directories.optionsOf(directory))
    return saved !== undefined || this.unsavedConsent.has(directory)
  }

  /** Also remembers the options, which hold no variable's value. */
  private async permit(request: DirectoryRequest, consent: boolean): Promise<DirectoryRequest> {
    const directory = await canonical(request.directory)
    if (!consent && !this.isTrusted(directory)) {
      throw new InputError(
        `Planning runs the code in ${directory}. Open that directory and agree to it first.`,
      )
    }
    const saved = ifPossible(() => {
      this.services.store.directories.trust(directory, request.options)
      return true
    })
    if (!saved) this.unsavedConsent.add(directory)
    return { ...request, directory }
  }
}

/** Consent is for the directory itself, not for a link that may later lead elsewhere. */
function canonical(path: string): Promise<string> {
  return realpath(path).catch(() => {
    throw new InputError(`The directory ${path} is no longer there.`)
  })
}
