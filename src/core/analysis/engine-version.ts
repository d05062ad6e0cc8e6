/** Raised when the shape or the meaning of an Analysis changes, so that no cached one is reused. */
export const ENGINE_VERSION = 2
