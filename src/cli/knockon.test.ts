import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { casePath } from '../testing/recorded-plans'

// Enough plans for a report several times the size of a pipe's buffer.
const PLANS = readFileSync(casePath('seed-group-members-reread', 'plan.json'), 'utf8').repeat(12)

/** Runs the real program, with its output piped into a shell command. */
function piped(reader: string) {
  const knockon = '"$0" --import tsx src/cli/knockon.ts explain - --format json --fail-on replace'
  return spawnSync('bash', ['-o', 'pipefail', '-c', `${knockon} | ${reader}`, process.execPath], {
    input: PLANS,
    encoding: 'utf8',
  })
}

it('gives a pipe the whole of a large report, although the gate trips', () => {
  const { status, stdout } = piped('cat')
  expect(stdout.length).toBeGreaterThan(3 * 65_536)
  expect(JSON.parse(stdout).replacements).toHaveLength(120)
  expect(status).toBe(1)
})

it("keeps the gate's status, and prints no error, when the reader stops early", () => {
  expect(piped('head -c 1')).toMatchObject({
    status: 1,
    stdout: '{',
    stderr: 'knockon: --fail-on replace: the plan has 120 replacements.\n',
  })
})
