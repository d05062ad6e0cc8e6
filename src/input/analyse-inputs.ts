import { analyse, configOf, type AnalyseOptions } from '../core/analysis/analyse'
import type { Analysis } from '../core/analysis/analysis'
import { InputError } from '../core/input-error'
import type { Plan } from '../core/plan/plan'
import { readGraph } from '../core/plan/read-graph'
import { readPlans } from '../core/plan/read-plans'
import type { Supposition } from '../core/trace'
import { FileLog } from './files/file-log'
import type { Inputs } from './inputs'
import { openFiles } from './open-files'
import { searchStatesAhead } from './states/search-ahead'

export interface AnalyseInputsOptions {
  /** For an encrypted OpenTofu plan. */
  readonly passphrase?: string
  /** Give the values of a plan that does not mark its secrets. Never store the result. */
  readonly revealValues?: boolean
  readonly omitValues?: boolean
  readonly supposition?: Supposition
  readonly onProgress?: (stage: string) => void
  readonly onFixes?: AnalyseOptions['onFixes']
  /** Is told which files are read. */
  readonly log?: FileLog
}

/** What the inputs add to one of their plans. */
export function analyseOptionsOf(
  inputs: Inputs,
  plan: Plan,
  log: FileLog,
): AnalyseOptions & ReturnType<typeof openFiles> {
  return {
    ...openFiles(inputs, plan, log),
    sources: inputs.sources?.[plan.tool ?? 'Terraform'],
    graph: inputs.graph && readGraph(inputs.graph),
    marks: inputs.marks && readPlans(inputs.marks)[0],
  }
}

function readForAnalysis(
  inputs: Inputs,
  options: AnalyseInputsOptions,
): { plan: Plan; options: AnalyseOptions }[] {
  const { passphrase, log = new FileLog(), ...passed } = options
  options.onProgress?.('Reading the plan')
  const plans = readPlans(inputs.plan, { passphrase, searchedState: searchStatesAhead(inputs.plan) })
  if (plans.length > 1 && (inputs.sources || inputs.graph || inputs.base)) {
    throw new InputError(
      `This file holds ${plans.length} plans, and sources, a base or a graph belong to one. Open that plan by itself.`,
    )
  }
  if (plans.length > 1 && options.supposition)
    throw new InputError(`This file holds ${plans.length} plans, and a what-if starts from one.`)
  return plans.map((plan) => ({
    plan: {
      ...plan,
      workspace: plan.workspace ?? inputs.workspace,
      diagnostics: [...plan.diagnostics, ...(inputs.diagnostics ?? [])],
    },
    options: { ...analyseOptionsOf(inputs, plan, log), ...passed },
  }))
}

/** One analysis for each plan in the inputs. It holds the thread until it is done. */
export function analyseInputs(inputs: Inputs, options: AnalyseInputsOptions = {}): Analysis[] {
  return readForAnalysis(inputs, options).map((read) => analyse(read.plan, read.options))
}

export type WhatIfs = (supposition: Supposition) => Analysis

/** For a caller that asks several what-ifs of one plan. Supposing nothing does the work that they share. */
export function prepareWhatIfs(inputs: Inputs, options: AnalyseInputsOptions): WhatIfs {
  const [read] = readForAnalysis(inputs, { ...options, supposition: {} })
  if (!read) throw new InputError('This file holds no plan.')
  const config = configOf(read.plan, read.options.sources)
  const foretell: WhatIfs = (supposition) => analyse(read.plan, { ...read.options, config, supposition })
  foretell({})
  return foretell
}
