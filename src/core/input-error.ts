/** Input that cannot be used. The message is for the person: what the input is, and what to do about it. */
export class InputError extends Error {
  constructor(
    message: string,
    /** Set when supplying something more would open the input. */
    readonly needs?: 'passphrase',
  ) {
    super(message)
    this.name = 'InputError'
  }
}
