/** More than the server takes, which then says so: a whole disk is not searched to its end. */
const MOST_FILES = 20_000;

/** A form sends only a file's name, so the name takes the folders in. */
export function withFolders(file: File, path = file.webkitRelativePath): File {
  return path.includes("/") ? new File([file], path, { type: file.type }) : file;
}

/** The files of a drop, with those inside its folders, in the order of their names. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  // Both are emptied as soon as the event has been handled.
  const loose = [...transfer.files];
  const waiting = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!waiting.some((entry) => entry.isDirectory)) return loose;
  const found: FileSystemFileEntry[] = [];
  for (let entry; found.length < MOST_FILES && (entry = waiting.pop());) {
    if (entry.isFile) found.push(entry as FileSystemFileEntry);
    else if (!entry.name.startsWith(".")) {
      waiting.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    }
  }
  const files = found.map(async (entry) => {
    const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
    return withFolders(file, entry.fullPath.slice(1));
  });
  return inNameOrder(await Promise.all(files));
}

/** A browser lists a folder a hundred entries at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

export function inNameOrder(files: File[]): File[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...files].sort((a, b) => compare(a.name, b.name));
}
