// `npm run bench`: measures the command and the window beside a process that only parses the same plan's JSON.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import type { Report } from '../../src/core/report/report-schema'
import { prepareElectron, runCommand, runScript } from '../steps'
import { prepareTerraform } from '../test-terraform'
import { givenEstate, makeEstate, terraform, type Estate } from './estate'
import { measureNode, secondsOf, sideBySide, type Measure } from './measure'
import { chain, diamonds, largeAttribute, manyWaits, wideForEach } from './shapes'
import { measureWindow, type WindowFigures } from './window'

const { values: options } = parseArgs({
  options: {
    large: { type: 'string' },
    small: { type: 'string' },
    rounds: { type: 'string', default: '5' },
    skip: { type: 'string', multiple: true, default: [] },
  },
})
const FOLDER = join(tmpdir(), 'knockon-bench')
const REPORT = join(FOLDER, 'report.json')
const PARSE_ONLY = 'JSON.parse(require("node:fs").readFileSync(process.argv[1], "utf8"))'

const explain = (plan: string): Measure =>
  measureNode(['out/cli/knockon.js', 'explain', plan, '--format', 'json'], REPORT)
const floorOf = ({ planJson }: Estate): Measure =>
  measureNode(['-e', PARSE_ONLY, planJson], join(FOLDER, 'floor.txt'))
const seconds = (value: number): string => `${value.toFixed(2)} s`
const cost = (measure: Measure): string => `${seconds(measure.seconds)}, ${Math.round(measure.megabytes)} MB`
const times = (ratio: number): string => `${ratio.toFixed(1)}×`

function row(what: string, figure: string, target = '', isMet?: boolean): void {
  console.log(`| ${what} | ${figure} | ${target}${isMet === false ? ' **MISSED**' : ''} |`)
  if (isMet === false) process.exitCode = 1
}

function estateOf(given: string | undefined, instances: number): Estate {
  const own = join(FOLDER, `${given ? 'given' : 'made'}-${instances}`)
  return given ? givenEstate(resolve(given), own) : makeEstate(instances, own)
}

function traced(plan: string): { text: string; unexplained: number } {
  explain(plan)
  const { replacements } = JSON.parse(readFileSync(REPORT, 'utf8')) as Report
  const count = (certainty: string): number =>
    replacements.filter((one) => one.certainty === certainty).length
  const unexplained = count('unexplained')
  return {
    text: `${count('exact')} exact, ${count('inferred')} inferred, ${unexplained} unexplained`,
    unexplained,
  }
}

/** Returns the floor, in seconds. */
function benchCommand(large: Estate, small: Estate): number {
  const { floor, saved, json, smallSaved } = sideBySide(
    {
      floor: () => floorOf(large),
      saved: () => explain(large.savedPlan),
      json: () => explain(large.planJson),
      smallSaved: () => explain(small.savedPlan),
    },
    Number(options.rounds),
  )
  const ofFloor = (measure: Measure): number => measure.seconds / floor.seconds
  row('The floor: read plan.json and `JSON.parse`', cost(floor))
  row(
    '`explain plan.tfplan`',
    `${cost(saved)}; ${times(ofFloor(saved))} the floor`,
    '3× and 600 MB',
    ofFloor(saved) <= 3 && saved.megabytes <= 600,
  )
  row('`explain plan.json`', `${cost(json)}; ${times(ofFloor(json))} the floor`, '3×', ofFloor(json) <= 3)
  const growth = [saved.seconds / smallSaved.seconds, saved.megabytes / smallSaved.megabytes]
  row(
    'From the small estate to the large: time, memory',
    growth.map(times).join(', '),
    '12×',
    Math.max(...growth) <= 12,
  )
  for (const [name, plan] of Object.entries({
    'plan.tfplan': large.savedPlan,
    'plan.json': large.planJson,
  })) {
    const { text, unexplained } = traced(plan)
    row(`Replacements from ${name}`, text, 'none unexplained', unexplained === 0)
  }
  if (!options.skip.includes('terraform')) {
    const shown = secondsOf(() =>
      terraform(FOLDER, ['show', '-json', large.savedPlan], join(FOLDER, 'shown.json')),
    )
    row(
      '`terraform show -json`',
      `${seconds(shown)}; ${times(shown / saved.seconds)} slower`,
      '10×',
      shown / saved.seconds >= 10,
    )
  }
  return floor.seconds
}

function benchShapes(): void {
  const file = join(FOLDER, 'shape.tfplan')
  for (const { name, plan } of [
    chain(2000),
    manyWaits(1000),
    wideForEach(10_000),
    diamonds(30),
    largeAttribute(5),
  ]) {
    writeFileSync(file, plan())
    const { shape } = sideBySide({ shape: () => explain(file) }, Number(options.rounds))
    row(`Shape: ${name}`, `${cost(shape)}; a report of ${(statSync(REPORT).size / 1e6).toFixed(2)} MB`)
  }
}

function reportWindow(window: WindowFigures, floor: number): void {
  const ms = (value: number): string => `${Math.round(value)} ms`
  for (const [name, value, most] of [
    ['cold', window.coldOpen, 5],
    ['from the cache', window.cachedOpen, 1],
  ] as const) {
    const ratio = value / 1000 / floor
    row(
      `Window: file to drawn graph, ${name}`,
      `${seconds(value / 1000)}; ${times(ratio)} the floor`,
      `${most}×`,
      ratio <= most,
    )
  }
  const waits = [window.select, window.search, window.fold ?? NaN]
  row('Select, search, fold: 95th percentile', waits.map(ms).join(', '), '100 ms', Math.max(...waits) < 100)
  const rates = [window.pan, window.zoom]
  row(
    `Pan, zoom, with ${window.drawnNodes} nodes`,
    `${rates.map(Math.round).join(', ')} frames a second`,
    '30',
    Math.min(...rates) >= 30,
  )
  row(
    'Longest stall while opening: main, renderer',
    [window.mainStall, window.rendererStall].map(ms).join(', '),
  )
}

await runScript(async () => {
  mkdirSync(FOLDER, { recursive: true })
  Object.assign(process.env, prepareTerraform())
  runCommand('npm run -s build')
  const [large, small] = [estateOf(options.large, 10_000), estateOf(options.small, 1000)]
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}\n`)
  console.log('| Measure | Figure | Target |\n| --- | --- | --- |')
  const floor = benchCommand(large, small)
  if (!options.skip.includes('shapes')) benchShapes()
  if (options.skip.includes('window')) return
  prepareElectron()
  reportWindow(await measureWindow(large.savedPlan), floor)
})
