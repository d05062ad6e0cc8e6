import type { Block, Body } from '../hcl/syntax'

/** A top-level block with an override file's block laid over it. It keeps the original's position. */
export function overridden(base: Block, override: Block): Block {
  return { ...base, body: mergeBodies(base.body, override.body) }
}

/** An argument replaces its namesake; a nested block replaces all blocks of its type, but `lifecycle` merges. */
function mergeBodies(base: Body, override: Body): Body {
  const replacedTypes = new Set(override.blocks.map(generatedType))
  const lifecycle = base.blocks.find((block) => block.type === 'lifecycle')
  return {
    // JSON syntax shows a nested block as an attribute, so either can replace the other.
    attributes: new Map([
      ...[...base.attributes].filter(([name]) => !replacedTypes.has(name)),
      ...override.attributes,
    ]),
    blocks: [
      ...base.blocks.filter((block) => {
        const type = generatedType(block)
        return !replacedTypes.has(type) && !override.attributes.has(type)
      }),
      ...override.blocks.map((block) =>
        block.type === 'lifecycle' && lifecycle ? overridden(lifecycle, withEffect(block)) : block,
      ),
    ],
  }
}

function generatedType(block: Block): string {
  return block.type === 'dynamic' ? (block.labels[0] ?? '') : block.type
}

/** Terraform takes no notice of an override's empty `ignore_changes`, nor of its `replace_triggered_by`. */
function withEffect(lifecycle: Block): Block {
  const attributes = new Map(lifecycle.body.attributes)
  const ignored = attributes.get('ignore_changes')?.expression
  if (ignored?.kind === 'tuple' && ignored.items.length === 0) attributes.delete('ignore_changes')
  attributes.delete('replace_triggered_by')
  return { ...lifecycle, body: { ...lifecycle.body, attributes } }
}
