import { Fragment, type ReactNode } from 'react'
import { printable, spansOf } from '../../core/prose'

/** Sentences with code between backticks. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  return spansOf(printable(text)).map((span, position) =>
    span.isCode ? (
      <code key={position}>
        <Breakable text={span.text} />
      </code>
    ) : (
      span.text
    ),
  )
}

/** A word this short moves to the next line whole, hyphens and all. */
const SHORT_WORD = /^\S{1,28}$/
const BREAK = /(?<=[./(])|(?=\[")/

/** An address or a path, which wraps after its dots and before its keys sooner than inside a name. */
export function Breakable({ text }: { readonly text: string }): ReactNode {
  return (SHORT_WORD.test(text) ? [text] : text.split(BREAK)).map((part, position) => (
    <Fragment key={position}>
      {position > 0 && <wbr />}
      {part.includes('-') && SHORT_WORD.test(part) ? <span className="unbroken">{part}</span> : part}
    </Fragment>
  ))
}

/** A key that ends the text, or else the last two steps of a path, or the last of an address. */
const ENDING = /\["(?:[^"\\]|\\.)*"\]$|(?:[\\/][^\\/"]*){1,2}$|\.[^./"]*$/

interface ShortenedProps {
  readonly text: string
  readonly className?: string
}

/** One line that loses its middle when it is too long: names and keys come last. */
export function Shortened({ text, className = '' }: ShortenedProps): ReactNode {
  const shown = printable(text)
  const cut = Math.max(0, shown.search(ENDING))
  return (
    <span className={`shortened ${className}`}>
      {cut > 0 && <span className="clipped">{shown.slice(0, cut)}</span>}
      <span className="clipped">{shown.slice(cut)}</span>
    </span>
  )
}
