import { basename, extname, resolve } from 'node:path'
import type { Analysis } from '../core/analysis/analysis'
import { TraceGraph } from '../core/analysis/trace-graph'
import { InputError } from '../core/input-error'
import type { PictureRequest } from '../core/picture'
import { firstChangeAt, unknownAddress } from '../core/report/select-address'
import { captionOf } from '../core/views/caption'
import { exportPicture } from '../export/export-picture'
import { EXPORT_FORMATS } from '../export/formats'
import { writeWhole } from '../input/write-whole'
import { EXIT } from './exit-status'
import { checkPlanOptions, openPlan, type Invocation, type OpenOptions } from './open-plan'

export interface ExportOptions extends OpenOptions {
  readonly output: string
  readonly view?: PictureRequest['view']
  readonly address?: string
  readonly theme: 'light' | 'dark'
  readonly plan?: number
}

export async function exportPlan(
  target: string,
  options: ExportOptions,
  invocation: Invocation,
): Promise<number> {
  const { output, theme } = options
  const format = EXPORT_FORMATS.find((each) => `.${each}` === extname(output).toLowerCase())
  if (!format) throw new InputError(`The name ${output} must end in one of .${EXPORT_FORMATS.join(', .')}.`)
  if ([target, options.graph].some((input) => input !== undefined && resolve(input) === resolve(output)))
    throw new InputError(`${output} is an input, and would be overwritten.`)
  await checkPlanOptions([target], options, invocation)

  const analysis = chosenPlan(await openPlan(target, options, invocation), options.plan)
  const request = requestOf(analysis, options)
  const { title, lines } = captionOf(new TraceGraph(analysis), request)
  const source = analysis.plan.label ?? (target === '-' ? [] : basename(resolve(target)))
  const picture = await exportPicture(analysis, request, {
    format,
    theme,
    title,
    subtitle: lines.concat(source).join('\n'),
  })
  await writeWhole(output, picture)
  return EXIT.done
}

function chosenPlan(analyses: readonly Analysis[], number: number | undefined): Analysis {
  const analysis = number === undefined && analyses.length > 1 ? undefined : analyses[(number ?? 1) - 1]
  if (analysis) return analysis
  const choices = analyses.map(({ plan }, index) => `\n  --plan ${index + 1}  ${plan.label ?? ''}`.trimEnd())
  throw new InputError(`A picture shows one plan. Choose among these:${choices.join('')}`)
}

function requestOf(analysis: Analysis, options: ExportOptions): PictureRequest {
  const { address, view = defaultView(analysis) } = options
  if (address === undefined) return { view }
  const change = firstChangeAt(analysis, address)
  if (view === 'causes' && change !== undefined) return { view, scope: { kind: 'change', change } }
  // An unchanged block, a local or a variable is a node of this view, though no change.
  const node = [address, analysis.changes[change ?? -1]?.block].find((name) =>
    analysis.dependencies.nodes.some(({ id }) => id === name),
  )
  if (view === 'dependencies' && node !== undefined) return { view, focus: { node, direction: 'both' } }
  throw unknownAddress([analysis], address)
}

/** A graph, or a plan that changes nothing, has no causes to draw. */
function defaultView({ causes, dependencies }: Analysis): PictureRequest['view'] {
  return causes.length === 0 && dependencies.nodes.length > 0 ? 'dependencies' : 'causes'
}
