import { Menu } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { FolderOpen } from "lucide-react";
import { useRef } from "react";

import { DropMenu, SmallButton } from "@/components/kit";
import { useShownAction } from "@/lib/useAction";

import { emptyMap, type PlateMap, type Plates } from "../maps";
import type { Size } from "../wells";
import { readMap, useSavedMaps } from "./savedMaps";

interface Props {
  view: Plates;
  size: Size;
  onLoad: (map: PlateMap) => void;
  onError: (error: Error) => void;
}

export function LoadMenu({ view, size, onLoad, onError }: Props) {
  const { saved } = useSavedMaps();
  const input = useRef<HTMLInputElement>(null);
  const read = useShownAction({ mutationFn: readMap, onSuccess: onLoad, onError });
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) read.mutate(event.dataTransfer.files[0]);
  });
  const item = (key: string | number, name: string, map: PlateMap) => (
    <Menu.Item key={key} onClick={() => onLoad(map)}>
      {name}
    </Menu.Item>
  );
  return (
    <>
      <input
        ref={input}
        type="file"
        hidden
        aria-label="Plate map file"
        onChange={({ target }) => {
          if (target.files?.[0]) read.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <DropMenu position="bottom-end" width={300} mah="60vh">
        <SmallButton icon={FolderOpen} loading={read.isPending}>
          Load
        </SmallButton>

        <Menu.Item onClick={() => input.current?.click()}>
          From a file: grids, a list of wells or a reader's export…
        </Menu.Item>
        {item("empty", "An empty map", emptyMap(size))}
        {saved.length > 0 && <Menu.Label>Saved maps</Menu.Label>}
        {saved.map(({ id, name, map }) => item(id, name, map))}
        {view.maps.length > 1 && <Menu.Label>Maps of these plates</Menu.Label>}
        {view.maps.length > 1 &&
          view.maps.map((map, index) => {
            const plate = view.plates.find((each) => each.map === index);
            return plate && item(index, plate.name, map);
          })}
      </DropMenu>
    </>
  );
}
