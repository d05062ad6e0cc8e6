// The work on one file, which any thread can do. What goes in and out can be cloned.
import type { AnalyseOptions } from '../../core/analysis/analyse'
import { InputError } from '../../core/input-error'
import { assemblePlan } from '../../core/plan/assemble-plan'
import type { Shortcuts } from '../../core/plan/binary/read-binary-plan'
import type { Plan, SourceFile } from '../../core/plan/plan'
import { readPlans } from '../../core/plan/read-plans'
import { code } from '../../core/prose'
import {
  analyseStack,
  outlineOf,
  type PlanOutline,
  type StackResult,
  type StackTask,
} from '../../core/stacks'
import { analyseOptionsOf } from '../analyse-inputs'
import { FileLog } from '../files/file-log'
import type { Inputs } from '../inputs'
import { withGeneratedFiles } from './generated-files'
import { fromWire, toWire } from './wire'

export interface Problem extends Pick<InputError, 'message' | 'needs'> {
  /** Its content starts as that of a plan does. */
  readonly looksLikePlan?: boolean
}

export interface FileJob {
  /** Absolute, and so different for every file. */
  readonly path: string
  readonly inputs: Inputs
  readonly passphrase?: string
}

export interface AnalyseJob extends FileJob {
  /** Which of the file's plans. */
  readonly position: number
  readonly label: string
  readonly isUnit: boolean
  readonly remarks: readonly string[]
  readonly shown: Pick<AnalyseOptions, 'revealValues' | 'omitValues'>
  readonly task: StackTask
  readonly searched: SearchedStates
}

/** What the outline found in a plan's states, so that they are not unpacked again. */
export type SearchedStates = ReadonlyMap<string, readonly unknown[]>

export interface Outlined {
  readonly outlines: readonly PlanOutline[]
  readonly searched: SearchedStates
}

export interface Analysed extends StackResult {
  /** Stands for the files that were read. */
  readonly filesKey: string
}

/** As JSON. That of every stack is in memory at once. */
const LONGEST_SEARCH_KEPT = 100_000
const PLAN_START = /"format_version"|tfplan/

/** A log can hold the plans of all stacks, and is then read once. */
let last: { readonly path: string; readonly bytes: Uint8Array; readonly plans: Plan[] } | undefined

/** Stacks mostly call the same modules. */
const knownFiles = new Map<string, SourceFile>()

function plansIn({ path, inputs: { plan: bytes }, passphrase }: FileJob, shortcuts: Shortcuts): Plan[] {
  if (last?.path === path && Buffer.compare(last.bytes, bytes) === 0) return last.plans
  const plans = readPlans(bytes, { ...shortcuts, passphrase, knownFiles })
  last = plans.length > 1 ? { path, bytes, plans } : undefined
  return plans
}

export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return { message: error.message, needs: error.needs }
  throw error
}

/** It stands in the report as a plan that lacks everything, so that no gate passes over it. */
export function unreadPlan(name: string, { message }: Problem): Plan {
  return assemblePlan('text', { marksSecrets: true, incomplete: `${code(name)} cannot be read. ${message}` })
}

export const STACK_JOBS = {
  outline(job: FileJob): Outlined | Problem {
    const searched = new Map<string, readonly unknown[]>()
    const onSearched = (member: string, resources: readonly unknown[]): void => {
      if (JSON.stringify(resources).length <= LONGEST_SEARCH_KEPT) searched.set(member, resources)
    }
    try {
      const outlines = plansIn(job, { onSearched }).map((plan) =>
        outlineOf(plan, job.inputs.sources?.[plan.tool ?? 'Terraform']),
      )
      return { outlines, searched }
    } catch (error) {
      const start = Buffer.from(job.inputs.plan.subarray(0, 100)).toString('latin1')
      return { ...problemOf(error), looksLikePlan: PLAN_START.test(start) }
    }
  },

  analyse(job: AnalyseJob): Analysed | Problem {
    const { position, label, remarks, shown, task } = job
    try {
      const read = plansIn(job, { searchedState: (member) => job.searched.get(member) })[position]
      if (!read) throw new InputError('It changed while it was being read.')
      const plan = { ...read, label, remarks: [...read.remarks, ...remarks] }
      const inputs = job.isUnit ? withGeneratedFiles(job.inputs, plan) : job.inputs
      const log = new FileLog()
      const supposed = { variables: fromWire(task.variables), lookups: fromWire(task.lookups) }
      const result = analyseStack(
        plan,
        { ...analyseOptionsOf(inputs, plan, log), ...shown },
        { ...task, ...supposed },
      )
      return { ...result, applied: result.applied && toWire(result.applied), filesKey: log.extend('') }
    } catch (error) {
      return problemOf(error)
    }
  },
}

export type StackJobs = typeof STACK_JOBS
