/** All that Knockon knows about particular providers. No such knowledge goes anywhere else. */
export { dataNoun, holdsData } from './holds-data'
export {
  digestOf,
  fallbackArgument,
  followsUpdates,
  isForcingArgument,
  isFreeForm,
  isMirrored,
  isNeverNull,
  isPath,
  isTrigger,
  keepsTypeAsWritten,
  kindOfObject,
  mirroredArgument,
  staysInUpdate,
  storesAsWritten,
  survivesUpdate,
} from './provider-facts'
export {
  attributeSchema,
  forcesReplacement,
  sensitivePaths,
  typeSchema,
  type AttributeSchema,
  type TypeAndMode,
  type TypeSchema,
} from './schemas'
export { namesObject, pointsAtObject } from './object-names'
export { restlessLookup, type RestlessLookup } from './restless-lookups'
export { rivalriesBetween, sharedTarget, type Rivalry } from './rivalries'
export { assumedByImport, trapsAt, type Trap } from './traps'
export { forcesBySwitch, mayForceOnceKnown } from './value-dependent'
export { defaultedByProvider, defaultsSettings, mergedInto } from './provider-defaults'
