import type { ModuleConfig } from '../config/module-config'
import { argumentNames, deepOrigin, inherit, toPlanValue, type FileRequest, type Value } from '../evaluate'
import { isPlanObject, planChild } from '../plan/plan-value'
import type { ProjectFiles } from '../project-files'
import { storesAsWritten } from '../providers'
import { remember } from '../remember'
import { agreesWithPlan, type PlanPart } from '../values'
import { isIgnored, withoutIgnored } from './blame/ignored'
import type { Instance } from './model/instance'
import type { PlanIndex, PlannedModule } from './model/plan-index'
import { routesOf } from './model/source-routes'
import type { InputSource } from './model/sources'
import { holdsSet } from './worlds/argument-at'
import { attributeCell } from './worlds/cells'
import type { Evaluation } from './worlds/evaluation'
import { switchingLens } from './worlds/lens'
import { keysIn, repetitionsAround } from './worlds/repetition'
import { evaluationOf } from './worlds/working-folder'
import { World } from './worlds/world'

/** A file, or a folder that `fileset` lists, which today does not give what was planned. */
export interface StaleFile {
  readonly path: string
  readonly isMissing: boolean
  /** Where that shows: an argument of an instance, or the `count` or `for_each` of a block. */
  readonly address: string
  readonly argument: string
}

const CALLS_FILE_FUNCTION = /\b(templatefile|file(set|exists|md5|sha\d+|base64\w*)?)\s*\(/
/** An argument that reads no file in this many instances of its block is taken to read none in the others. */
const INSTANCES_SAMPLED = 3

function readsFiles({ files, calls }: ModuleConfig): boolean {
  return (
    files.some(({ text }) => CALLS_FILE_FUNCTION.test(text)) ||
    [...calls.values()].some(({ module }) => readsFiles(module))
  )
}

/** Today's file may not be the one that was planned. One that disagrees with the plan is not read: its values are opaque. */
export function evaluationWithFiles(
  index: PlanIndex,
  config: ModuleConfig | undefined,
  files: ProjectFiles | undefined,
): { evaluation: Evaluation; staleFiles: readonly StaleFile[] } {
  const evaluation = evaluationOf(index, config, files)
  if (!config || !files || !index.listsAll || !readsFiles(config)) return { evaluation, staleFiles: [] }
  const stale = new FileCheck(evaluation.of(index), files).run()
  if (stale.size === 0) return { evaluation, staleFiles: [] }
  const trusted: ProjectFiles = {
    ...files,
    kindOf: (path) => (stale.has(path) ? 'withheld' : files.kindOf(path)),
    read: (path) => (stale.has(path) ? undefined : files.read(path)),
    list: (path) => (stale.has(path) ? undefined : files.list(path)),
  }
  return { evaluation: evaluationOf(index, config, trusted), staleFiles: [...stale.values()] }
}

function isGone(member: Instance | PlannedModule): boolean {
  return 'fates' in member ? member.presence?.added === false : member.isRemoved
}

class FileCheck {
  private readonly world: World
  private readonly requests = new Map<InputSource, FileRequest>()
  private readonly stale = new Map<string, StaleFile>()
  private readonly checked = new Set<Value>()

  constructor(
    private readonly evaluation: Evaluation,
    private readonly files: ProjectFiles,
  ) {
    const sources = new Map<string, InputSource>()
    const originOf = (request: FileRequest): InputSource =>
      remember(sources, request.path, () => {
        const source: InputSource = { kind: 'source', role: 'input', name: request.path }
        this.requests.set(source, request)
        return source
      })
    const lens = switchingLens(() => true, evaluation.index.plan.timestamp)
    this.world = new World(evaluation, { ...lens, files: { originOf } }, true)
  }

  run(): Map<string, StaleFile> {
    const { index } = this.evaluation
    for (const block of index.blocks()) {
      const instances = index
        .instancesOf(block)
        .filter((one) => !one.isRemoved && one.planned !== null && this.evaluation.canEvaluate(one))
      const [first] = instances
      const body = first && this.evaluation.configOf(first)?.body
      if (!body) continue
      const sample = [
        ...new Set([...instances.filter(({ action }) => action !== 'no-op').slice(0, 1), ...instances]),
      ].slice(0, INSTANCES_SAMPLED)
      for (const instance of sample) this.checkKeys(instance)
      for (const name of argumentNames(body)) {
        if (sample.some((one) => this.filesBehind(this.world.argument(one, name)).length > 0))
          for (const instance of instances) this.checkArgument(instance, name)
      }
    }
    return this.stale
  }

  private checkKeys(instance: Instance): void {
    const { partial, errored, mode } = this.evaluation.index.plan
    for (const { name, within, config, attribute, members } of repetitionsAround(this.evaluation, instance)) {
      const value = within && attribute && this.world.value(attributeCell(within, attribute))
      if (!value || !attribute || !members || this.checked.has(value)) continue
      this.checked.add(value)
      const keys = keysIn(value, config?.count !== undefined)
      const given = new Set(keys)
      const planned = [...members.members].flatMap(([key, member]) =>
        isGone(member as Instance | PlannedModule) ? [] : [key],
      )
      // A module instance that declares nothing is in no plan.
      const isWhole = !partial && !errored && mode === 'normal' && name === instance.address.block
      const differs = keys
        ? planned.some((key) => !given.has(key)) || (isWhole && given.size > planned.length)
        : this.hasFailed(value)
      if (differs) this.blame(this.filesBehind(value), name, attribute.name)
    }
  }

  private checkArgument(instance: Instance, name: string): void {
    const value = this.world.argument(instance, name)
    if (!value || isIgnored(this.world, instance, [name])) return
    const config = this.evaluation.configOf(instance)
    const asWritten = storesAsWritten(instance.address.type) && !holdsSet(value)
    const differingFiles = (part: Value, planned: PlanPart, path: string[]): FileRequest[] => {
      const plain = (whole: PlanPart): PlanPart => withoutIgnored(whole, config, path)
      if (agreesWithPlan(plain(toPlanValue(part)), plain(planned), asWritten)) return []
      if (part.kind === 'mapping' && isPlanObject(planned)) {
        const inner = [...part.entries].flatMap(([key, entry]) =>
          differingFiles(inherit(part, entry), planChild(planned, key), [...path, key]),
        )
        const lacksKey = Object.keys(planned).some((key) => !part.entries.has(key))
        if (inner.length > 0 || !lacksKey) return inner
      }
      // What the evaluator cannot compute says nothing against a file.
      if (this.hasFailed(part)) return this.filesBehind(part)
      if (this.isOpaque(part)) return []
      // Terraform can know more of an unknown, such as its type. Of files, only a template reads unknowns.
      const isLessKnown = part.kind === 'unknown' && planned !== undefined && planned !== null
      return this.filesBehind(part).filter(({ as }) => !isLessKnown || as === 'template')
    }
    this.blame(differingFiles(value, planChild(instance.planned, name), [name]), instance.address.text, name)
  }

  private filesBehind(value: Value | undefined): FileRequest[] {
    return routesOf(value && deepOrigin(value)).flatMap(
      ({ source }) => (source.role === 'input' && this.requests.get(source)) || [],
    )
  }

  private isOpaque(value: Value): boolean {
    return routesOf(deepOrigin(value)).some(({ source }) => source.role === 'opaque')
  }

  private hasFailed(value: Value): boolean {
    return routesOf(deepOrigin(value)).some(
      ({ source }) => source.role === 'opaque' && source.why === 'failed',
    )
  }

  private blame(requests: readonly FileRequest[], address: string, argument: string): void {
    for (const { path } of requests) {
      const kind = this.files.kindOf(path)
      if (kind !== 'withheld')
        remember(this.stale, path, () => ({ path, isMissing: kind === 'absent', address, argument }))
    }
  }
}
