import { type ItemContent, type ItemSources, readContent, readMetadata } from "../../core/project/items/build.ts"
import { type FileView, openLocalView } from "../ProjectFiles.ts"
import type { MetadataToRead } from "./ReadAhead.ts"
import { fileToRead, makeReader } from "./reader.ts"
import { loadScanner } from "./scanner.ts"

/** How much of each item a caller needs: what its JSON says about it, or also its references. */
export type Detail = "outline" | "item"

export const lacksDetail = (detail: Detail, content: ItemContent | undefined): boolean =>
  detail === "outline" ? !content : !content?.mentions

/** Reads items in this detail. `ofMetadata` is what the helper thread has already made of an item's JSON. */
export const loadReader = async (
  detail: Detail,
  view: FileView,
): Promise<(sources: ItemSources, ofMetadata?: ItemContent) => ItemContent> => {
  const read = makeReader(view.borrow)
  if (detail === "outline") return ({ metadata }, ofMetadata) => ofMetadata ?? readMetadata(metadata, read)
  const scan = await loadScanner()
  return (sources, ofMetadata) => readContent(sources, read, scan, ofMetadata)
}

/** Reads an item's JSON in this detail, on the helper thread. */
export const loadMetadataReader = async (
  detail: Detail,
  root: string,
): Promise<(file: MetadataToRead) => ItemContent> => {
  const read = makeReader(openLocalView(root).borrow)
  const scan = detail === "item" ? await loadScanner() : undefined
  return ([path, extension, metadataType, fileKey, disk]) => {
    const file = { path, role: "metadata", extension, metadataType, fileKey, disk: fileToRead(disk) } as const
    return readMetadata(file, read, scan)
  }
}
