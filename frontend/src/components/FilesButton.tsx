import { FileButton } from "@mantine/core";
import { type ComponentProps, useRef } from "react";

import { PlainButton } from "@/components/kit";
import { inNameOrder, withFolders } from "@/lib/folders";

export type Takes = "file" | "files" | "folder";

interface Props extends ComponentProps<typeof PlainButton> {
  takes: Takes;
  inputLabel?: string;
  /** Gets at least one. */
  onFiles: (files: File[]) => void;
}

export function FilesButton({ takes, inputLabel, onFiles, ...button }: Props) {
  const resetInput = useRef<() => void>(null);
  // React's types do not know the attribute, though every browser does.
  const inputProps = {
    "aria-label": inputLabel,
    ...(takes === "folder" && { webkitdirectory: "" }),
  };

  function choose(chosen: File | File[] | null) {
    const files = [chosen ?? []].flat().map((file) => withFolders(file));
    if (files.length > 0) onFiles(takes === "folder" ? inNameOrder(files) : files);
    // Otherwise the same file, once corrected, could not be chosen again.
    resetInput.current?.();
  }

  return (
    <FileButton
      multiple={takes !== "file"}
      resetRef={resetInput}
      inputProps={inputProps}
      onChange={choose}
    >
      {(opening) => <PlainButton {...button} {...opening} />}
    </FileButton>
  );
}
