export const EXIT = {
  done: 0,
  /** The --fail-on gate tripped, or a fix that was tried is not verified. */
  gate: 1,
  badInput: 2,
  terraformFailed: 3,
  /** A fault in Knockon itself: EX_SOFTWARE, so that no job takes it for a tripped gate. */
  fault: 70,
  interrupted: 130,
} as const
