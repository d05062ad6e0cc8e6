/** Something that this machine lacks. The message says what, and how to get it. */
export class SetupError extends Error {
  override name = 'SetupError'
}
