import { InputError } from '../input-error'
import { holdsDot } from './graph/dot'
import { parseTerraformGraph } from './graph/terraform-graph'
import { InputContent } from './input-content'
import type { TerraformGraph } from './plan'

export function findGraph(content: InputContent): TerraformGraph | undefined {
  const text = content
    .sections()
    .map(({ lines }) => lines.join('\n'))
    .find(holdsDot)
  return text === undefined ? undefined : parseTerraformGraph(text)
}

/** Reads the output of `terraform graph`, in any of its forms. */
export function readGraph(bytes: Uint8Array): TerraformGraph {
  const graph = findGraph(new InputContent(bytes))
  if (!graph) throw new InputError('This is not a graph. Make one with `terraform graph > graph.dot`.')
  return graph
}
