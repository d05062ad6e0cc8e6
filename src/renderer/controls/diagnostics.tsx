import { CircleX, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Diagnostic } from '../../core/plan/plan'
import type { Excerpt } from '../../core/views/view-model'
import type { Failure } from '../../ipc/messages'
import { Folded } from './folded'
import { Prose } from './prose'
import { SourceLines } from './source-code'

const MOST_AT_FIRST = 10

function sourceOf({ file, line, snippet }: Diagnostic): Excerpt | undefined {
  if (file === undefined || line === undefined) return undefined
  // A snippet's lines are shown together, under the place that Terraform names.
  return { file, line, lines: snippet ? [{ number: line, text: snippet }] : [] }
}

/** What Terraform said. Beside errors, warnings begin folded. */
export function Diagnostics({ diagnostics }: { readonly diagnostics: readonly Diagnostic[] }): ReactNode {
  const sorted = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity))
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length
  return (
    <ul className="diagnostics" aria-label="Diagnostics">
      <Folded items={sorted} first={Math.min(errors || Infinity, MOST_AT_FIRST)}>
        {(diagnostic, index) => {
          const Icon = diagnostic.severity === 'error' ? CircleX : TriangleAlert
          const source = sourceOf(diagnostic)
          return (
            <li key={index} className={diagnostic.severity}>
              <Icon size={15} aria-label={diagnostic.severity} />
              <div>
                <strong>{diagnostic.summary}</strong>
                {source && <SourceLines source={source} />}
                {diagnostic.detail && <p>{diagnostic.detail}</p>}
              </div>
            </li>
          )
        }}
      </Folded>
    </ul>
  )
}

export function FailureText({ failure }: { readonly failure: Failure }): ReactNode {
  return (
    <div role="alert" className="failure">
      <p>
        <Prose text={failure.message} />
      </p>
      {failure.diagnostics && failure.diagnostics.length > 0 && (
        <Diagnostics diagnostics={failure.diagnostics} />
      )}
    </div>
  )
}
