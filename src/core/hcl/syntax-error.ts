/** Text that does not parse. The message never quotes the text, which may hold a secret. */
export class HclSyntaxError extends Error {
  constructor(
    /** What is wrong, as the end of a sentence: `a string is not closed`. */
    readonly problem: string,
    readonly line: number,
  ) {
    super(`Line ${line}: ${problem}.`)
    this.name = 'HclSyntaxError'
  }
}
