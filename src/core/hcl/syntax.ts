import type { SourceFile } from '../plan/plan'

/** Offsets into the file's text, and the 1-based line of `start`. */
export interface Span {
  readonly start: number
  readonly end: number
  readonly line: number
}

export interface Literal extends Span {
  readonly kind: 'literal'
  readonly value: string | number | boolean | null
}

/** Parts are joined as strings. A template that is one interpolation alone is parsed as that expression. */
export interface Template extends Span {
  readonly kind: 'template'
  /** `%{ if }` is a conditional between templates; `%{ for }` is a `template-for`. */
  readonly parts: readonly Expression[]
}

export interface TemplateFor extends Span {
  readonly kind: 'template-for'
  readonly keyName?: string
  readonly valueName: string
  readonly collection: Expression
  readonly body: Expression
}

/** A bare name: the root of a reference, or an iterator. */
export interface Variable extends Span {
  readonly kind: 'variable'
  readonly name: string
}

export type TraversalStep =
  | (Span & { readonly kind: 'attribute'; readonly name: string })
  | (Span & { readonly kind: 'index'; readonly key: Expression })
  /** `each` holds the steps that apply to every element; steps after the splat apply to the resulting list. */
  | (Span & { readonly kind: 'splat'; readonly each: readonly TraversalStep[] })

/** `a.b[0].c` is one traversal of three steps from the variable `a`. */
export interface Traversal extends Span {
  readonly kind: 'traversal'
  readonly source: Expression
  readonly steps: readonly TraversalStep[]
}

export interface Call extends Span {
  readonly kind: 'call'
  /** With its namespace, if written: `provider::aws::arn_parse`. */
  readonly name: string
  readonly args: readonly Expression[]
  readonly expandsLast: boolean
}

export interface Unary extends Span {
  readonly kind: 'unary'
  readonly operator: '-' | '!'
  readonly operand: Expression
}

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%'

export interface Binary extends Span {
  readonly kind: 'binary'
  readonly operator: BinaryOperator
  readonly left: Expression
  readonly right: Expression
}

export interface Conditional extends Span {
  readonly kind: 'conditional'
  readonly condition: Expression
  readonly whenTrue: Expression
  readonly whenFalse: Expression
}

export interface TupleConstructor extends Span {
  readonly kind: 'tuple'
  readonly items: readonly Expression[]
}

export interface ObjectConstructor extends Span {
  readonly kind: 'object'
  /** A bare identifier as a key is a string literal. */
  readonly entries: readonly { readonly key: Expression; readonly value: Expression }[]
}

export interface ForExpression extends Span {
  readonly kind: 'for'
  readonly keyName?: string
  readonly valueName: string
  readonly collection: Expression
  /** Present when the result is an object. */
  readonly key?: Expression
  readonly value: Expression
  readonly filter?: Expression
  readonly groups: boolean
}

/** All that plan JSON keeps of an expression: what it refers to, and not how. */
export interface ReferenceList extends Span {
  readonly kind: 'references'
  readonly references: readonly Expression[]
}

export type Expression =
  | Literal
  | Template
  | TemplateFor
  | Variable
  | Traversal
  | Call
  | Unary
  | Binary
  | Conditional
  | TupleConstructor
  | ObjectConstructor
  | ForExpression
  | ReferenceList

/** Each attribute and block knows its file, since override files mix several into one body. */
export interface Attribute extends Span {
  readonly name: string
  readonly expression: Expression
  /** Absent when the configuration comes from plan JSON. */
  readonly file?: SourceFile
}

export interface Block extends Span {
  readonly type: string
  readonly labels: readonly string[]
  readonly body: Body
  readonly file?: SourceFile
}

export interface Body {
  readonly attributes: ReadonlyMap<string, Attribute>
  readonly blocks: readonly Block[]
}
