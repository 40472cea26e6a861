import catalog from "../../../../bundled/catalogs/types.json" with { type: "json" }
import { groupBy } from "../../base/collections.ts"
import type { AssetSubtype, McdevMajor, MetadataType, Versioned } from "./model.ts"
import { rowsFor } from "./versions.ts"

const types = catalog.types as ReadonlyArray<Versioned<MetadataType>>

export const metadataTypes = (major: McdevMajor): ReadonlyArray<MetadataType> => rowsFor(types, major)

const typesByName = groupBy(types, ({ apiName }) => apiName)

/** A type by its exact `apiName`. Without a version, the newest that knows the type answers. */
export const findType = (apiName: string, major?: McdevMajor): MetadataType | undefined =>
  typesByName.get(apiName)?.find((type) => major === undefined || type.majors.includes(major))

export const assetSubtypes = (major: McdevMajor): ReadonlyArray<AssetSubtype> => rowsFor(catalog.assetSubtypes, major)

/** The subtype folder for an asset's `assetType.name`: `htmlemail` is `message` up to version 9, then `email`. */
export const assetSubtypeOf = (assetType: string, major: McdevMajor): AssetSubtype | undefined =>
  assetSubtypes(major).find((subtype) => subtype.assetTypes.includes(assetType))

/** Everything mcdev accepts as a type: each `apiName`, and `asset-<subtype>`. */
export const typeSelectors = (major: McdevMajor): ReadonlyArray<string> => [
  ...metadataTypes(major).map((type) => type.apiName),
  ...assetSubtypes(major).map((subtype) => `asset-${subtype.name}`),
]

/** `asset-message` as type and subtype; any other selector is just a type. */
export const splitSelector = (selector: string): { readonly type: string; readonly subtype?: string } => {
  const dash = selector.indexOf("-")
  return dash < 0 ? { type: selector } : { type: selector.slice(0, dash), subtype: selector.slice(dash + 1) }
}
