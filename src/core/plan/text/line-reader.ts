/** A position in a list of lines. Lines come trimmed: pasting loses indentation, so little may rest on it. */
export class LineReader {
  private at = 0

  constructor(private readonly lines: readonly string[]) {}

  get done(): boolean {
    return this.at >= this.lines.length
  }

  /** Empty past the end. */
  peek(ahead = 0): string {
    return this.peekIndented(ahead).trim()
  }

  peekIndented(ahead = 0): string {
    return this.lines[this.at + ahead] ?? ''
  }

  take(): string {
    const line = this.peek()
    this.at++
    return line
  }

  skipBlanks(): void {
    while (!this.done && this.peek() === '') this.at++
  }
}
