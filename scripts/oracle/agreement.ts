import { readFileSync } from 'node:fs'
import { readPlans } from '../../src/core/plan/read-plans'
import { agreementOf } from '../../src/core/trace/agreement'

const paths = process.argv.slice(2)
if (paths.length === 0) {
  console.error('Usage: npm run agreement -- PLAN...')
  process.exit(2)
}

const totals = { agrees: 0, disagrees: 0, undecided: 0 }
for (const path of paths) {
  const checks = readPlans(readFileSync(path)).flatMap((plan) => agreementOf(plan))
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
