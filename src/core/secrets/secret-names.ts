const SECRET_WORD =
  /passw(or)?d|passphrase|secret|token|credential|(private|api|access|account|auth|client|primary|secondary|shared|master|encryption|license)[_-]?key|connection[_-]?string|kube_?config|(^|_)(pwd|psk)($|_)/i

/** These name or describe a secret without being one. */
const ABOUT_A_SECRET =
  /[_-](ids?|arns?|names?|version|length|type|ttl|policy|enabled|algorithm|ref|path|file)$/i

/** A second net only: marks come first, but they do not survive every provider. */
export function soundsSecret(name: string | number): boolean {
  return typeof name === 'string' && SECRET_WORD.test(name) && !ABOUT_A_SECRET.test(name)
}
