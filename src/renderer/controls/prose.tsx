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

/** An address or a path, which wraps at its dots, slashes and keys sooner than inside a name. */
export function Breakable({ text }: { readonly text: string }): ReactNode {
  return text.split(/(?<=[./])|(?=\[)/).map((part, position) => (
    <Fragment key={position}>
      {position > 0 && <wbr />}
      {part}
    </Fragment>
  ))
}

/** One line that loses its beginning when it is too long: names and keys come last. */
export function Tail({
  text,
  className = '',
}: {
  readonly text: string
  readonly className?: string
}): ReactNode {
  return (
    <span className={`tail ${className}`}>
      <bdi dir="ltr">{text}</bdi>
    </span>
  )
}
