import { InputError } from '../input-error'
import { assemblePlan } from './assemble-plan'
import { ZIP_SIGNATURE } from './binary/archive'
import { decryptPlan } from './binary/encryption'
import { readBinaryPlan, type Shortcuts } from './binary/read-binary-plan'
import { InputContent } from './input-content'
import { isJsonPlan, readJsonPlan } from './json/read-json-plan'
import { isStreamMessage, readStreams } from './json/read-stream'
import { withLostOutput } from './lost-output'
import { describeNonPlan, describeSignature } from './near-misses'
import type { Plan } from './plan'
import { findGraph } from './read-graph'
import { readTextPlans } from './text/read-text-plans'

export interface ReadOptions extends Shortcuts {
  /** For a plan that OpenTofu encrypted. */
  readonly passphrase?: string
}

/** Gives no plans for content of another format, and throws for content of its own that it cannot read. */
type Format = (content: InputContent, options: ReadOptions) => Plan[]

const saved: Format = (content, options) =>
  content.startsWith(ZIP_SIGNATURE) ? [readBinaryPlan(content.bytes, options)] : []

const encrypted: Format = (content, { passphrase }) => {
  const envelope = content.jsonWith('meta', 'encrypted_data')
  // An encrypted state has the same envelope, with its lineage in the clear.
  return envelope && !envelope.members.has('lineage')
    ? [readBinaryPlan(decryptPlan(envelope, passphrase))]
    : []
}

const json: Format = (content) =>
  content
    .jsonSections()
    .flatMap(({ label, documents }) =>
      documents.filter(isJsonPlan).map((document) => ({ ...readJsonPlan(document), label })),
    )

function showsNothing({ incomplete, changes, drift, outputs, invocations }: Plan): boolean {
  return incomplete !== undefined && changes.length + drift.length + outputs.length + invocations.length === 0
}

/** A plan that breaks off before it shows anything counts beside others, which would else pass for the whole log. */
function ofLog(plans: readonly Plan[], content: InputContent): Plan[] {
  return plans.every(showsNothing) ? [] : withLostOutput(plans, content.sections())
}

const text: Format = (content) => ofLog(content.sections().flatMap(readTextPlans), content)

const stream: Format = (content) =>
  ofLog(
    content
      .jsonSections()
      .flatMap(({ label, documents }) =>
        readStreams(documents.filter(isStreamMessage)).map((plan) => ({ ...plan, label })),
      ),
    content,
  )

const graph: Format = (content) => {
  const found = findGraph(content)
  return found ? [assemblePlan('graph', { graph: found })] : []
}

/** A log can show one plan in several formats, so those that tell more come first. */
const FORMATS: readonly Format[] = [saved, encrypted, json, text, stream, graph]

/** Gives each of several plans a label of its own. */
function labelled(plans: readonly Plan[]): Plan[] {
  const uses = new Map<string | undefined, number>()
  return plans.map((plan, index) => {
    const use = (uses.get(plan.label) ?? 0) + 1
    uses.set(plan.label, use)
    if (plan.label === undefined) return plans.length > 1 ? { ...plan, label: `Plan ${index + 1}` } : plan
    return use > 1 ? { ...plan, label: `${plan.label} (${use})` } : plan
  })
}

/** Every plan in a file, at least one. The format is told from the content. Throws InputError for anything else. */
export function readPlans(bytes: Uint8Array, options: ReadOptions = {}): Plan[] {
  const content = new InputContent(bytes)
  const refusal = describeSignature(content)
  if (refusal) throw new InputError(refusal)
  for (const format of FORMATS) {
    const plans = format(content, options)
    if (plans.length > 0) return labelled(plans)
  }
  throw new InputError(describeNonPlan(content))
}
