import { describe, expect, it } from 'vitest'
import { caseNames, readCase, readShape } from '../../testing/recorded-plans'
import { analyse } from '../analysis/analyse'
import { addressOf } from './address-of'
import { blocksOf } from './blocks'
import { otherChanges } from './change-links'
import { rowsOf } from './change-rows'
import { detailOf } from './detail'
import { markdownOf } from './markdown'
import { subjectOfNode } from './node-subject'
import { PlanViews } from './plan-views'

const viewsOf = (name: string) => new PlanViews(analyse(readCase(name)))
const seed = viewsOf('seed-group-members-reread')
const PRINCIPAL = 'module.warehouse_access["analytics-user-01"].terraform_data.principal'

function changeDetail({ graph }: PlanViews, address: string, cause?: number) {
  const index = graph.analysis.changes.findIndex((change) => change.address === address)
  const detail = detailOf(graph, { kind: 'change', index }, cause)
  if (detail.kind !== 'change') throw new Error(`${address} gave a ${detail.kind}.`)
  return detail
}

describe('the overview', () => {
  it('counts a cause’s replacements, and does not list them', () => {
    expect(seed.overview().causes).toMatchObject([
      { subject: 'module.notebook["forecasting-user-07"]', replacements: 10, avoidable: 10 },
    ])
  })

  it('sets apart the changes that are on no chain, the gravest first', () => {
    const others = otherChanges(seed.graph)
    expect(others[0]).toMatchObject({ action: 'update', name: expect.stringContaining('warehouse') })
    expect(others.some(({ address }) => address.startsWith('module.notebook'))).toBe(false)
    expect(seed.overview().otherChanges).toBe(others.length)
  })
})

describe('a change’s detail', () => {
  it('has its chain with source lines, and what it replaces in turn', () => {
    const { chain, knockOn, cause, findings } = changeDetail(seed, PRINCIPAL)
    const wait = chain.find(({ kind }) => kind === 'wait')?.source
    expect(wait?.lines.find(({ number }) => number === 19)?.text).toContain('depends_on')
    expect(knockOn).toMatchObject([
      {
        name: 'terraform_data.membership',
        modules: 'warehouse_access["analytics-user-01"]',
        avoidable: true,
      },
    ])
    expect(cause).toBe(0)
    expect(findings[0]?.saves).toBe(10)
  })

  it('is told from the selected cause, where it has two, and otherwise from one that it has', () => {
    const platform = viewsOf('platform-mixed-causes')
    const address = 'module.service["checkout"].null_resource.rollout'
    const { causes, changes } = platform.graph.analysis
    expect(causes.length).toBeGreaterThan(1)
    causes.forEach(({ roots }, selected) => {
      const { cause, chain } = changeDetail(platform, address, selected)
      expect(cause).toBe(selected)
      expect(roots).toContain(chain[0].change)
    })
    expect(changeDetail(platform, changes[causes[1].roots[0]].address, 0).cause).toBe(1)
  })

  it('refuses an index that the plan does not have', () => {
    expect(() => detailOf(seed.graph, { kind: 'change', index: 9999 })).toThrow('not part of this plan')
  })
})

describe('search', () => {
  it('takes words in any order and case, replacements first', () => {
    expect(seed.search('PRINCIPAL user-01').best.map(({ address }) => address)).toEqual([PRINCIPAL])
    expect(seed.search('analytics-user-01').best.map(({ action }) => action)).toEqual([
      'replace',
      'replace',
      'read',
    ])
  })

  it('puts a whole address ahead of those that merely hold it', () => {
    const [best] = seed.search('module.warehouse_access').best
    expect(best?.subject).toEqual({ kind: 'block', id: 'module.warehouse_access' })
  })

  it('names the attribute that matched', () => {
    expect(seed.search('member_id user-01').best).toMatchObject([{ attribute: 'triggers_replace.member_id' }])
  })

  it('says how many matches it leaves out', () => {
    const { best, total } = viewsOf('platform-mixed-causes').search('e')
    expect(best).toHaveLength(50)
    expect(total).toBeGreaterThan(50)
  })
})

describe('rows', () => {
  it('have a module without keys, a type and the forcing attributes', () => {
    const rows = rowsOf(seed.graph)
    expect(rows.find(({ address }) => address === PRINCIPAL)).toMatchObject({
      module: 'module.warehouse_access',
      type: 'terraform_data',
      note: 'triggers_replace.application_id',
    })
    expect(rows.find(({ action }) => action === 'read')?.type).toBe('data.local_file')
    expect(rows.find(({ action }) => action === 'update')?.module).toBe('')
  })

  it('include moves and outputs, as many as the overview says', () => {
    const views = new PlanViews(analyse(readShape('terraform/plan.tfplan')))
    const rows = rowsOf(views.graph)
    expect(rows.some(({ note }) => note.includes('moved from'))).toBe(true)
    expect(rows.some(({ kind }) => kind === 'output')).toBe(true)
    expect(rows).toHaveLength(views.overview().rows)
  })
})

it.each(caseNames())('every cause, node, row and block of %s can be inspected and copied', (name) => {
  const views = viewsOf(name)
  const { analysis } = views.graph
  const nodes = (['causes', 'dependencies'] as const).flatMap((view) => {
    const scene = views.scene({ view, showValues: true })
    return scene.nodes.map(({ id }) => subjectOfNode(analysis, scene, id)!)
  })
  const subjects = [
    ...nodes,
    ...analysis.causes.map((_, index) => ({ kind: 'cause', index }) as const),
    ...rowsOf(views.graph).map(({ kind, index }) => ({ kind, index })),
    ...blocksOf(analysis.dependencies).map(({ id }) => ({ kind: 'block', id }) as const),
  ]
  for (const subject of subjects) {
    const detail = detailOf(views.graph, subject)
    expect(detail.kind).toBe(subject.kind)
    const expected = addressOf(detail)?.replace(/^output\./, '') ?? 'wait'
    expect(markdownOf(views.graph, subject)).toContain(expected)
  }
})
