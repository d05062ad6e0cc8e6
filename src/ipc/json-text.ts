/**
 * An answer that may hold thousands of objects. Electron copies objects one by one on each of three hops to the
 * page, which takes several times as long as writing and parsing their text.
 */
export interface JsonText<Value> {
  readonly json: string
  /** Never set: it carries the type. */
  readonly value?: Value
}

export type Parsed<Answer> = Answer extends JsonText<infer Value> ? Value : Answer

export function jsonText<Value>(value: Value): JsonText<Value> {
  return { json: JSON.stringify(value) }
}

/** Any other answer is returned as it is. */
export function parsed<Answer>(answer: Answer): Parsed<Answer> {
  const isText = typeof answer === 'object' && answer !== null && 'json' in answer
  return (isText ? JSON.parse(String(answer.json)) : answer) as Parsed<Answer>
}
