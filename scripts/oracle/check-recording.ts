import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { analyse } from '../../src/core/analysis/analyse'
import { readPlans } from '../../src/core/plan/read-plans'
import type { Outcome } from './record'
import { type Score, scoreAnalysis } from './score'

/** Analyses a recording's joint plan, and scores the result. */
export function checkRecording(directory: string, outcome: Outcome): Score[] {
  return readPlans(readFileSync(join(directory, 'joint.tfplan'))).flatMap((plan) =>
    scoreAnalysis(outcome, analyse(plan)),
  )
}
