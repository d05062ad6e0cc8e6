import type { Locator } from './locator'
import type { Span } from './syntax'
import { HclSyntaxError } from './syntax-error'

/** Keeps every tree shallow enough to be walked by recursion. */
export const NESTING_LIMIT = 256

const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy

/** A position in HCL text. There is no token stream, because templates change what a character means. */
export class Scanner {
  position = 0
  /** Where the last token ended; `position` may be past blanks that follow it. */
  private tokenEnd = 0
  private newlinesMatter = false
  private depth = 0
  /** The deepest level that the current operator chain has reached. */
  private deepest = 0

  constructor(
    readonly text: string,
    readonly locate: Locator,
  ) {}

  /** From `start` to the end of the last token. */
  span(start: number): Span {
    return this.locate(start, this.tokenEnd)
  }

  fail(problem: string, at = this.position): never {
    throw new HclSyntaxError(problem, this.locate(at, at).line)
  }

  advance(length: number): void {
    this.position += length
    this.tokenEnd = this.position
  }

  /** Moves to the next token and returns its first character, or '' at the end of the text. */
  peek(): string {
    const { text } = this
    for (;;) {
      const character = text.charAt(this.position)
      if (character === ' ' || character === '\t' || character === '\r') this.position++
      else if (character === '\n' && !this.newlinesMatter) this.position++
      else if (character === '#' || (character === '/' && text[this.position + 1] === '/')) {
        const end = text.indexOf('\n', this.position)
        this.position = end < 0 ? text.length : end
      } else if (character === '/' && text[this.position + 1] === '*') {
        const end = text.indexOf('*/', this.position + 2)
        if (end < 0) this.fail('a comment is not closed')
        this.position = end + 2
      } else return character
    }
  }

  /** The offset of the next token. */
  start(): number {
    this.peek()
    return this.position
  }

  skipNewlines(): void {
    while (this.peek() === '\n') this.position++
  }

  sees(token: string): boolean {
    return this.text.startsWith(token, this.start())
  }

  accept(token: string): boolean {
    if (!this.sees(token)) return false
    this.advance(token.length)
    return true
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`"${token}" is expected`)
  }

  /** Takes what a sticky pattern matches at this very position, with no blanks skipped. */
  take(pattern: RegExp): string | undefined {
    const start = this.position
    pattern.lastIndex = start
    if (!pattern.test(this.text)) return undefined
    this.advance(pattern.lastIndex - start)
    return this.text.slice(start, this.position)
  }

  acceptName(): string | undefined {
    this.peek()
    return this.take(IDENTIFIER)
  }

  name(): string {
    return this.acceptName() ?? this.fail('a name is expected')
  }

  acceptKeyword(keyword: string): boolean {
    if (!this.sees(keyword)) return false
    IDENTIFIER.lastIndex = this.position
    IDENTIFIER.test(this.text)
    return IDENTIFIER.lastIndex === this.position + keyword.length && this.accept(keyword)
  }

  /** Parses where newlines end an item, as in bodies and objects, or where they do not, as between brackets. */
  withNewlines<T>(matter: boolean, parse: () => T): T {
    const outer = this.newlinesMatter
    this.newlinesMatter = matter
    const result = parse()
    this.newlinesMatter = outer
    return result
  }

  /** Parses one level further down the tree. */
  nested<T>(parse: () => T): T {
    const outerDeepest = this.deepest
    this.deepest = this.depth++
    this.deepen()
    const result = parse()
    this.depth--
    this.deepest = Math.max(this.deepest, outerDeepest)
    return result
  }

  /** Each operator of a chain pushes all that came before it one level down, without any recursion here. */
  deepen(): void {
    if (++this.deepest > NESTING_LIMIT) this.fail(`the nesting is deeper than ${NESTING_LIMIT} levels`)
  }
}
