import { existsSync } from 'node:fs'
import { posix } from 'node:path'
import type { Analysis } from '../../core/analysis/analysis'
import { InputError } from '../../core/input-error'
import {
  analyseStack,
  analyseStacks,
  TerragruntUnit,
  type Stack,
  type StackResult,
  type StackTask,
} from '../../core/stacks'
import { UNIT_FILE } from '../../core/vocabulary'
import type { AnalyseInputsOptions } from '../analyse-inputs'
import { FileLog } from '../files/file-log'
import { FolderFiles } from '../files/folder-files'
import { filesOfBase } from '../open-files'
import { nameStacks, type NamedStack, type OutlinedFile } from './name-stacks'
import { unitTree, type ManyInputs, type StackFile } from './stack-files'
import {
  problemOf,
  unreadPlan,
  type AnalyseJob,
  type FileJob,
  type Problem,
  type SearchedStates,
} from './stack-jobs'
import { StackPool } from './stack-pool'
import { fromWire, toWire } from './wire'

export type ManyOptions = Omit<AnalyseInputsOptions, 'supposition'>

export interface AnalysedStacks {
  readonly analyses: Analysis[]
  /** For each, the folder in which its root module is likeliest to lie. */
  readonly folders: string[]
}

const NO_SOURCES = 'The source tree has no root module at the folder of this plan.'

/** Calls `onProgress` with "Reading the plans: 3 of 200" each time that it is called. */
function counter(stage: string, total: number, onProgress: ManyOptions['onProgress']): () => void {
  let done = 0
  onProgress?.(stage)
  return () => onProgress?.(`${stage}: ${++done} of ${total}`)
}

function withUnits(named: readonly NamedStack[], { tree, base }: ManyInputs, log: FileLog): Stack[] {
  const units = tree && unitTree(tree, log.watch('today', new FolderFiles(tree, [])))
  const oldUnits = base && unitTree(base.folder, log.watch('base', filesOfBase(base)))
  return named.map(({ label, plan, file: { directory, isInTree } }) => {
    const unit = units && isInTree ? TerragruntUnit.at(units, directory) : undefined
    const oldUnit =
      unit &&
      units &&
      oldUnits &&
      TerragruntUnit.at(oldUnits, posix.join(oldUnits.root, posix.relative(units.root, directory)))
    return { label, plan, directory, unit, old: base && { label: base.label, unit: oldUnit } }
  })
}

class ManyAnalysis {
  /** By a stack's position, since threads finish in any order. */
  readonly filesKeys: string[] = []
  private readonly searched = new Map<StackFile, SearchedStates>()

  constructor(
    private readonly inputs: ManyInputs,
    private readonly options: ManyOptions,
    private readonly pool: StackPool,
  ) {}

  outlines(): Promise<OutlinedFile[]> {
    const { passphrase, onProgress } = this.options
    const count = counter('Reading the plans', this.inputs.files.length, onProgress)
    const outlined = async (file: StackFile): Promise<OutlinedFile> => {
      const prepare = async (): Promise<FileJob> => ({
        path: file.path,
        passphrase,
        inputs: { sources: file.project.sources, plan: await file.content() },
      })
      const found = await this.pool.run('outline', prepare).catch(problemOf)
      count()
      if ('message' in found) return { file, found }
      this.searched.set(file, found.searched)
      return { file, found: found.outlines }
    }
    return Promise.all(this.inputs.files.map(outlined))
  }

  async analyse(stack: NamedStack, index: number, task: StackTask): Promise<StackResult> {
    const { file, json, position, label } = stack
    const { passphrase, revealValues, omitValues } = this.options
    const unread = (problem: Problem): StackResult => ({
      analysis: analyseStack({ ...unreadPlan(file.name, problem), label }, {}, task).analysis,
      secretOutputs: [],
    })
    if (stack.problem) return unread(stack.problem)
    const prepare = async (): Promise<AnalyseJob> => ({
      path: file.path,
      inputs: { ...file.project, plan: await file.content(), marks: await json?.content() },
      passphrase,
      searched: this.searched.get(file) ?? new Map(),
      position,
      label,
      isUnit: existsSync(posix.join(file.directory, UNIT_FILE)),
      remarks: this.inputs.isTreeGiven && !file.isInTree ? [NO_SOURCES] : [],
      shown: { revealValues, omitValues },
      task: { ...task, variables: toWire(task.variables), lookups: toWire(task.lookups) },
    })
    const result = await this.pool.run('analyse', prepare).catch(problemOf)
    if ('message' in result) return unread(result)
    this.filesKeys[index] = result.filesKey
    return { ...result, applied: result.applied && fromWire(result.applied) }
  }
}

/** One analysis for each plan in the files, linked to the others. */
export async function analyseMany(inputs: ManyInputs, options: ManyOptions = {}): Promise<AnalysedStacks> {
  const { log = new FileLog(), onProgress } = options
  const pool = new StackPool(inputs.files.length)
  try {
    const work = new ManyAnalysis(inputs, options, pool)
    const named = nameStacks(await work.outlines())
    if (named.length === 0) throw new InputError(inputs.ifEmpty)
    const count = counter('Explaining the stacks', named.length, onProgress)
    const analyses = await analyseStacks(withUnits(named, inputs, log), (index, task) =>
      work.analyse(named[index] as NamedStack, index, task).finally(count),
    )
    log.include(work.filesKeys.join(''))
    return { analyses, folders: named.map(({ file }) => file.project.folder?.root ?? file.directory) }
  } finally {
    await pool.close()
  }
}
