import './graph.css'
import { CircleAlert, FoldVertical, LoaderCircle, UnfoldVertical, Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PictureRequest } from '../../core/picture/request'
import type { Detail } from '../../core/views/view-model'
import { Button } from '../controls/button'
import { EmptyState } from '../controls/empty-state'
import { Prose } from '../controls/prose'
import { bridge } from '../state/bridge'
import { go, select, useNavigation } from '../state/navigation'
import { usePlan } from '../state/plan-context'
import { useAnswer } from '../state/use-answer'
import { foldAll, isUnfolded, toggleFold } from './folding'
import { GraphCanvas } from './graph-canvas'
import { Legend } from './legend'
import { chosenNode, selectionOf, topicOf } from './selection'

interface GraphPaneProps {
  readonly request: PictureRequest
  readonly detail?: Detail
  /** The view's own controls. */
  readonly children?: ReactNode
}

export function GraphPane({ request: wanted, detail, children }: GraphPaneProps): ReactNode {
  const { plan } = usePlan()
  const place = useNavigation((navigation) => navigation.place)
  const layout = useAnswer('picture', { ...plan, request: wanted })
  const picture = layout.value
  const request = layout.input?.request

  const chosen = picture && chosenNode(picture, place, detail)
  const selection = selectionOf(place, chosen)
  const lit = useAnswer('view:highlight', request && selection ? { ...plan, request, selection } : null)
  // An earlier picture's highlight would dim the wrong nodes, and an empty one all of them.
  const highlight = lit.input?.request === request && lit.value?.nodes.length ? lit.value : undefined
  const litCause = lit.input?.selection.kind === 'cause' ? lit.input.selection.cause : undefined

  async function choose(id: string | undefined): Promise<void> {
    const node = picture?.nodes.find((each) => each.id === id)
    if (!node || !request) {
      const whole = wanted.view === 'causes' && place.cause !== undefined
      return whole
        ? select({ kind: 'cause', index: place.cause })
        : go({ subject: undefined, node: undefined })
    }
    const subject = await bridge.request('view:node', { ...plan, request, node: node.id })
    const chosenNow = { node: { id: node.id, changes: node.changes }, step: undefined }
    go(subject.ok && subject.value ? { ...chosenNow, subject: subject.value } : chosenNow)
  }

  function toggle(id: string): void {
    const part = picture && [...picture.nodes, ...picture.boxes].find((each) => each.id === id)
    if (part) toggleFold(wanted.view, part)
  }

  return (
    <section className="graph-pane" aria-label="Graph and legend" aria-busy={layout.pending || lit.pending}>
      <div className="graph-bar">
        {children}
        <span className="spacer" />
        {chosen && (chosen.unfolds ?? chosen.refolds) && (
          <Button
            look="quiet"
            icon={chosen.unfolds ? UnfoldVertical : FoldVertical}
            onClick={() => toggle(chosen.id)}
          >
            {chosen.unfolds ? 'Unfold' : 'Fold'}
          </Button>
        )}
        {isUnfolded(wanted) && (
          <Button look="quiet" onClick={() => foldAll(wanted.view)}>
            Reset folds
          </Button>
        )}
      </div>
      {layout.failure && (
        <EmptyState icon={CircleAlert} title="The graph is not drawn" text={layout.failure.message}>
          <Button onClick={layout.askAgain}>Draw it</Button>
        </EmptyState>
      )}
      {picture?.nodes.length === 0 && (
        <EmptyState icon={Workflow} title="Nothing to draw" text={picture.notes.join(' ')} />
      )}
      {picture && request && picture.nodes.length > 0 && (
        <>
          <GraphCanvas
            {...{ request, picture, highlight }}
            chosen={chosen?.id}
            topic={topicOf(request)}
            litCause={litCause}
            onChoose={(id) => void choose(id)}
            onToggle={toggle}
          />
          <div className="graph-footer">
            <Legend scene={picture} />
            {picture.notes.length > 0 && (
              <p>
                <Prose text={picture.notes.join(' ')} />
              </p>
            )}
          </div>
        </>
      )}
      {layout.pending && (
        <div className="progress graph-progress" role="status">
          <LoaderCircle aria-hidden size={15} className="spinner" />
          Laying out the graph
          <Button onClick={() => void bridge.request('cancel', undefined)}>Cancel</Button>
        </div>
      )}
    </section>
  )
}
