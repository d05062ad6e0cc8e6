import type { ReactNode } from 'react'
import type { Certainty } from '../../core/analysis/analysis'
import type { StepView } from '../../core/views/view-model'
import { Folded } from '../controls/folded'
import { Badge } from '../controls/marks'
import { Prose } from '../controls/prose'
import { SourceLines } from '../controls/source-code'
import { adjust, useNavigation } from '../state/navigation'

const DOUBTS: Readonly<Record<Exclude<Certainty, 'exact'>, string>> = {
  inferred: 'This follows from references and matching values, and could not be checked against the plan.',
  unexplained: 'Nothing in this input explains it.',
}

export function Doubt({ certainty }: { readonly certainty: Certainty }): ReactNode {
  if (certainty === 'exact') return null
  return (
    <Badge tone="warning" title={DOUBTS[certainty]}>
      {certainty}
    </Badge>
  )
}

/** The steps from a root to a forcing attribute. A step's number highlights it in the graph. */
export function Chain({ steps }: { readonly steps: readonly StepView[] }): ReactNode {
  const current = useNavigation(({ place }) => place.step?.number)
  return (
    <ol className="chain" aria-label="Chain">
      <Folded items={steps} first={12} last={4}>
        {({ text, certainty, source, fact, change }, number) => (
          <li key={number}>
            <button
              type="button"
              className="step"
              aria-pressed={number === current}
              onClick={() => adjust({ step: number === current ? undefined : { number, fact, change } })}
            >
              <span className="step-number">{number + 1}</span>
              <span className="step-text">
                <span>
                  <Prose text={text} /> <Doubt certainty={certainty} />
                </span>
                {source && <SourceLines source={source} />}
              </span>
            </button>
          </li>
        )}
      </Folded>
    </ol>
  )
}
