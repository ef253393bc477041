export { FileError } from "./error.ts";
export { formatOf } from "./format.ts";
export { ATTACHMENTS_NOTE, emailHeaders, type Mailbox } from "./formats/email-headers.ts";
export { LIMITS, MB } from "./limits.ts";
export { createFileReader, type FileReader } from "./reader.ts";
export { find } from "./select/find.ts";
export { linesContent, tail } from "./select/lines.ts";
export { pick, quoted } from "./select/part.ts";
export type { Content, Image, Section, Source } from "./types.ts";
