import { parseArgs } from 'node:util'
import { compareWith, describeComparison, VERDICTS, type Comparison } from './compare'
import { randomExpressions } from './random-expressions'
import { tableFor } from './table'

// Holds the evaluator against the real thing: npm run differential -- --seeds 50 [--first 1] [--tofu] [--all]

const { values: options } = parseArgs({
  options: {
    seeds: { type: 'string', default: '10' },
    first: { type: 'string', default: '1' },
    tofu: { type: 'boolean', default: false },
    all: { type: 'boolean', default: false },
  },
})
const product = options.tofu ? 'tofu' : 'terraform'
const [first, count] = [Number(options.first), Number(options.seeds)]
if (!Number.isInteger(first) || !Number.isInteger(count))
  throw new Error('--seeds and --first take whole numbers.')

function report(title: string, comparisons: readonly Comparison[]): void {
  const shown = options.all ? ['opaque', 'vaguer', 'lenient', 'wrong'] : ['wrong']
  for (const each of comparisons) if (shown.includes(each.verdict)) console.log(describeComparison(each))
  console.log(`\n${title}: ${comparisons.length} expressions, against ${product}`)
  for (const [verdict, meaning] of Object.entries(VERDICTS)) {
    const found = comparisons.filter((each) => each.verdict === verdict).length
    console.log(`${String(found).padStart(8)}  ${verdict.padEnd(10)} ${meaning}`)
  }
  if (comparisons.some(({ verdict }) => verdict === 'wrong')) process.exitCode = 1
}

report('Table', compareWith(product, tableFor(product)))
const seeds = Array.from({ length: count }, (_, index) => first + index)
report(
  'Random',
  seeds.flatMap((seed) => compareWith(product, randomExpressions(seed))),
)
