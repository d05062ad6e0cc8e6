import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { configFromSources } from '../../src/core/config/from-sources'
import type { Plan } from '../../src/core/plan/plan'
import { readPlans } from '../../src/core/plan/read-plans'
import type { ProjectFiles } from '../../src/core/project-files'
import { agreementFor, type Agreement } from '../../src/core/trace/agreement'
import { PlanIndex } from '../../src/core/trace/model/plan-index'
import { evaluationOf } from '../../src/core/trace/worlds/working-folder'
import { Worlds } from '../../src/core/trace/worlds/worlds'
import { FolderFiles } from '../../src/input/files/folder-files'
import { locateProject } from '../../src/input/files/project-folder'

/** For every instance of a saved plan, changed or not. */
function agreementOf(plan: Plan, files: ProjectFiles): Agreement[] {
  const evaluation = evaluationOf(new PlanIndex(plan), plan.sources && configFromSources(plan.sources), files)
  const { planned } = new Worlds(evaluation)
  return evaluation.index.instances.flatMap((instance) => agreementFor(planned, instance))
}

const paths = process.argv.slice(2)
if (paths.length === 0) {
  console.error('Usage: npm run agreement -- PLAN...')
  process.exit(2)
}

const totals = { agrees: 0, disagrees: 0, undecided: 0 }
for (const path of paths) {
  // A plan lies in its root module's folder, with the files that the configuration reads.
  const folder = await locateProject(dirname(path))
  const checks = readPlans(readFileSync(path)).flatMap((plan) =>
    agreementOf(plan, new FolderFiles(folder, plan.sources ?? [])),
  )
  console.log(`${path}: ${checks.length} configured attributes`)
  for (const { address, attribute, verdict, reason } of checks) {
    totals[verdict]++
    if (verdict !== 'agrees') console.log(`  ${verdict}: ${address} ${attribute}: ${reason}`)
  }
}

const all = totals.agrees + totals.disagrees + totals.undecided
const share = ((100 * totals.agrees) / Math.max(all, 1)).toFixed(2)
console.log(
  `${totals.agrees} of ${all} agree (${share}%), ${totals.disagrees} disagree, ${totals.undecided} are undecided.`,
)
