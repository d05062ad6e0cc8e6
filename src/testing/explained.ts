import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Analysis, Certainty } from '../core/analysis/analysis'
import { TraceGraph } from '../core/analysis/trace-graph'
import type { Plan } from '../core/plan/plan'
import { readOnePlan } from './recorded-plans'
import { runIn, temporaryFolder, writeFiles, type Files } from './working-directory'

export interface Explained {
  readonly roots: string[]
  readonly via: string[]
  readonly certainty: Certainty
  readonly avoidable: boolean
}

/** Each replacement's answer, by address, with addresses in place of positions. */
export function explained(analysis: Analysis): Record<string, Explained> {
  const graph = new TraceGraph(analysis)
  const address = (change: number): string => analysis.changes[change]?.address ?? ''
  const entries = analysis.replacements.map((replacement): [string, Explained] => {
    const { change, rootSet, certainty, avoidable } = replacement
    const roots = (analysis.rootSets[rootSet] ?? []).map(address).sort()
    return [address(change), { roots, via: graph.via(replacement).map(address).sort(), certainty, avoidable }]
  })
  return Object.fromEntries(entries)
}

/** A directory in which real Terraform has applied one configuration, and plans edits to it. */
export class Applied {
  readonly folder: string

  constructor(files: Files | string) {
    this.folder = temporaryFolder()
    this.write(files)
    this.terraform('init')
    this.terraform('apply', '-auto-approve')
  }

  write(files: Files | string): void {
    writeFiles(this.folder, typeof files === 'string' ? { 'main.tf': files } : files)
  }

  terraform(...args: string[]): string {
    return runIn(this.folder, 'terraform', ...args)
  }

  plan(files: Files | string = {}, ...args: string[]): Plan {
    this.write(files)
    this.terraform('plan', '-out=plan.tfplan', ...args)
    return this.savedPlan()
  }

  savedPlan(): Plan {
    return readOnePlan(readFileSync(join(this.folder, 'plan.tfplan')))
  }
}
