import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { checkRecording } from './check-recording'
import { recordingOf } from './record'
import { isWrong, leavesTrace, type Score } from './score'

const { values: options } = parseArgs({
  options: {
    seeds: { type: 'string', default: '200' },
    from: { type: 'string', default: '1' },
    cache: { type: 'string', default: join(tmpdir(), 'knockon-oracle') },
  },
})
const [seeds, from] = [Number(options.seeds), Number(options.from)]
if (!Number.isInteger(seeds) || !Number.isInteger(from) || seeds < 1) {
  console.error('Usage: npm run oracle -- [--seeds COUNT] [--from FIRST] [--cache DIR]')
  process.exit(2)
}

function isFalsePromise({ avoidable }: Score): boolean {
  return avoidable !== undefined && avoidable.predicted && !avoidable.needless
}

function describeRoots([first, ...others]: readonly string[]): string {
  return others.length > 0 ? `${first} or the ${others.length} that come or go with it` : `${first}`
}

function describe(score: Score): string[] {
  const { address, verdict, expected, got } = score
  const lines = isFalsePromise(score) ? [`  ${address}: called avoidable, but its value does change`] : []
  if (verdict === 'right') return lines
  return [
    ...lines,
    `  ${address}: ${verdict}`,
    `    expected ${expected.map(describeRoots).join(', ') || 'nothing'}`,
    `    got      ${got.join(', ')}`,
  ]
}

const scores: Score[] = []
let refused = 0
let traceless = 0
for (let seed = from; seed < from + seeds; seed++) {
  const { directory, outcome } = recordingOf(seed, options.cache)
  if ('refused' in outcome) {
    refused++
    console.log(`Seed ${seed}, ${directory}\n  Terraform refused it: ${outcome.refused.slice(0, 100)}`)
    continue
  }
  const own = checkRecording(directory, outcome)
  scores.push(...own)
  traceless += outcome.trials.filter(
    (trial) => trial.replaces.length > 0 && !leavesTrace(trial, outcome),
  ).length
  const lines = own.flatMap(describe)
  if (lines.length > 0) console.log([`Seed ${seed}, ${directory}`, ...lines].join('\n'))
}

const count = (test: (score: Score) => boolean | undefined): number => scores.filter(test).length
console.table({
  configurations: seeds,
  'refused by Terraform': refused,
  'edits that leave no trace in the plan': traceless,
  replacements: scores.length,
  'with several edits behind them': count(({ expected }) => expected.length > 1),
  'with a choice of roots': count(({ expected }) => expected.some((roots) => roots.length > 1)),
  right: count(({ verdict }) => verdict === 'right'),
  'right and exact': count(({ verdict, certainty }) => verdict === 'right' && certainty === 'exact'),
  'wrong but inferred': count(({ verdict }) => verdict === 'wrong-but-inferred'),
  'wrong and exact': count(({ verdict }) => verdict === 'wrong-and-exact'),
  'caused by no single edit': count(({ verdict }) => verdict === 'joint-only'),
  'needless, once applied': count(({ avoidable }) => avoidable?.needless),
  'needless and called avoidable': count(({ avoidable }) => avoidable?.needless && avoidable.predicted),
  'needed but called avoidable': count(isFalsePromise),
})
process.exitCode = scores.length === 0 || scores.some(isWrong) ? 1 : 0
