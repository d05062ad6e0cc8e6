import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { readVersion, versionNames, versionPath } from '../../testing/recorded-plans'
import { readGraph } from './read-graph'

const graphOf = (text) => readGraph(Buffer.from(text))

function downstream({ edges }, start) {
  const reached = new Set(edges.filter(({ from }) => from === start).map(({ to }) => to))
  for (const node of reached) for (const { from, to } of edges) if (from === node) reached.add(to)
  return [...reached]
}

describe('readGraph', () => {
  const recorded = ['graph.dot', 'graph-plan.dot'].flatMap((file) =>
    versionNames(file).map((name) => [name, file]),
  )

  it.each(recorded.filter(([name]) => !name.includes('errored')))(
    'finds the way values flow in %s/%s',
    (name, file) => {
      const graph = readGraph(readFileSync(versionPath(name, file)))
      expect(downstream(graph, 'random_id.seed')).toEqual(
        expect.arrayContaining(['module.app.null_resource.server', 'null_resource.client']),
      )
      expect(graph.nodes.filter((node) => downstream(graph, node).includes(node))).toEqual([])
      expect(graph.nodes.filter((node) => /provider|meta\.|root|[ [(]/.test(node))).toEqual([])
    },
  )

  it('bridges providers and the ends of modules, and drops keys and destroy order', () => {
    const graph = graphOf(String.raw`digraph { subgraph "root" {
      "[root] a.user (expand)" -> "[root] provider[\"example.com/x/a\"].alias"
      "[root] provider[\"example.com/x/a\"].alias" -> "[root] module.m (close)"
      "[root] module.m (close)" -> "[root] module.m[\"k \\\"(destroy)\"].b.cluster[0]"
      "[root] module.m.b.cluster (expand)" -> "[root] module.m (expand)"
      "[root] module.m.b.cluster (destroy)" -> "[root] a.user (destroy)"
    } }`)
    expect(graph).toEqual({
      nodes: ['a.user', 'module.m', 'module.m.b.cluster'],
      edges: [
        { from: 'module.m', to: 'module.m.b.cluster' },
        { from: 'module.m.b.cluster', to: 'a.user' },
      ],
    })
  })

  it('refuses a graph whose bridges would multiply past the limit', () => {
    const arrows = Array.from({ length: 1001 }, (_, index) => `"a.b${index}" -> "root" -> "c.d${index}"`)
    expect(() => graphOf(`digraph {${arrows.join('\n')}}`)).toThrow('which is the limit')
  })

  it('opens alone as a plan with no changes', () => {
    expect(readVersion('terraform-1.15.5', 'graph.dot')).toMatchObject({
      format: 'graph',
      changes: [],
      graph: { nodes: { length: 6 } },
    })
  })

  it.each([
    ['digraph G {\n "a.b" -> "c.d"', 'cut short'],
    ['digraph G { a -> b }', 'not one that `terraform graph` printed'],
    ['{}', 'not a graph'],
  ])('refuses %j', (text, message) => expect(() => graphOf(text)).toThrow(message))
})
