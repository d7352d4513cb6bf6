import { Alert, Button, Group, Modal, SegmentedControl, Stack } from "@mantine/core";
import { useHotkeys, useSessionStorage, useStateHistory } from "@mantine/hooks";
import { Download, Plus, Redo2, RotateCw, Save, Undo2, type LucideIcon } from "lucide-react";
import { useRef, useState } from "react";

import { DeleteDialog, NameDialog } from "@/components/Dialogs";
import { IconButton, PlainButton, SmallButton } from "@/components/kit";
import { useUnsaved } from "@/components/LeaveGuard";
import { ErrorMessage } from "@/components/States";
import type { Schemas } from "@/lib/client";
import { useAction } from "@/lib/useAction";

import { cellsOf, MEANINGS, paintedVariables, titleOf } from "../maps";
import type { Plate, PlateMap, Plates, Scope } from "../maps";
import { Easel } from "./Easel";
import { LoadMenu } from "./LoadMenu";
import { downloadGrids } from "./savedMaps";
import { SavedMapsDialog } from "./SavedMapsDialog";
import { ScopeField } from "./ScopeField";
import { fitted, tidy, turn } from "./strokes";

interface Props {
  view: Plates;
  /** The plate that is shown, and its map. */
  plate: Plate;
  initial: PlateMap;
  ownMaps: Schemas["ChosenMap"][];
  onApply: (map: PlateMap, scope: Scope) => void;
  onClose: () => void;
}

type Dialog = "series" | "label" | "save" | "discard";

export function MapPainter({ view, plate, initial, ownMaps, onApply, onClose }: Props) {
  const [painted, history, { current, history: steps }] = useStateHistory({
    ...initial,
    rows: Math.max(plate.rows, initial.rows),
    columns: Math.max(plate.columns, initial.columns),
  });
  // Kept for the tab, so that even choosing other files does not cost the painting.
  const [draft, setDraft, forgetDraft] = useSessionStorage<PlateMap | null>({
    key: "last plate map",
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const [labels, setLabels] = useState<string[]>([]);
  const [wanted, setVariable] = useState("sensor");
  const [scope, setScope] = useState<Scope>(
    ownMaps.find(({ plates }) => plates.includes(plate.name))?.plates ??
      (ownMaps.length > 0 ? "rest" : "all"),
  );
  const [dialog, setDialog] = useState<Dialog>();
  const [error, setError] = useState<Error>();
  const picture = useRef<HTMLDivElement>(null);
  const grids = useAction({ mutationFn: downloadGrids });

  const used = paintedVariables(painted);
  const map = {
    ...painted,
    variables: Object.fromEntries(used.map((name) => [name, cellsOf(painted, name)])),
  };
  const variables = [
    ...new Set([...MEANINGS.keys(), ...labels, ...Object.keys(painted.variables)]),
  ];
  const variable = variables.includes(wanted) ? wanted : "sensor";
  const edited = current > 0;
  useUnsaved(edited && "the map that you are painting");

  function change(next: PlateMap) {
    history.set(next);
    setDraft(next);
    setError(undefined);
  }
  function load(other: PlateMap) {
    try {
      change(fitted(other, painted));
    } catch (error) {
      setError(error as Error);
    }
  }
  function show(next?: Dialog) {
    setDialog(next);
    if (!next) picture.current?.focus();
  }
  const close = () => (edited ? setDialog("discard") : onClose());
  const [undo, redo] = [() => history.back(), () => history.forward()];
  useHotkeys(
    dialog
      ? []
      : [
          ["mod+Z", undo],
          ["mod+shift+Z", redo],
          ["mod+Y", redo],
        ],
  );

  const icon = (label: string, icon: LucideIcon, onClick: () => void, disabled: boolean) => (
    <IconButton size={30} variant="default" title={label} {...{ label, icon, onClick, disabled }} />
  );
  return (
    <Modal
      opened
      title={<b>Plate map</b>}
      size={1320}
      xOffset={12}
      yOffset={12}
      closeOnClickOutside={false}
      closeOnEscape={!dialog}
      onClose={close}
    >
      <Stack gap="sm">
        <Group justify="space-between" gap="xs">
          <Group gap="xs" miw={0}>
            <SegmentedControl
              size="xs"
              aria-label="What to paint"
              maw="100%"
              style={{ overflowX: "auto" }}
              data={variables.map((value) => ({ value, label: titleOf(value) }))}
              value={variable}
              onChange={setVariable}
            />
            <SmallButton icon={Plus} onClick={() => show("label")} variant="subtle">
              Add a label
            </SmallButton>
          </Group>
          <Group gap={6}>
            {icon("Undo", Undo2, undo, !edited)}
            {icon("Redo", Redo2, redo, current === steps.length - 1)}
            <SmallButton
              icon={RotateCw}
              title="For a plate that went into the reader the wrong way round"
              disabled={used.length === 0}
              onClick={() => change(turn(painted))}
            >
              Turn by 180°
            </SmallButton>
            <LoadMenu view={view} size={painted} onLoad={load} onError={setError} />
            <SmallButton icon={Save} onClick={() => show("save")}>
              Save
            </SmallButton>
            <SmallButton
              icon={Download}
              disabled={used.length === 0}
              onClick={() => grids.mutate(map)}
            >
              Download as grids
            </SmallButton>
          </Group>
        </Group>
        {error && <ErrorMessage error={error} />}
        {draft && steps.length === 1 && used.length === 0 && paintedVariables(draft).length > 0 && (
          <Alert p="xs" role="note">
            <Group gap="xs">
              The map that you last painted in this tab was kept.
              <Button size="compact-xs" onClick={() => load(draft)}>
                Start from it
              </Button>
            </Group>
          </Alert>
        )}
        <Easel
          map={painted}
          {...{ variable, dialog }}
          pictureRef={picture}
          onChange={change}
          onError={setError}
          onDialog={show}
        />
        <Group
          justify="end"
          align="end"
          gap="xs"
          pos="sticky"
          bottom={0}
          py="xs"
          mb="-xs"
          bg="var(--mantine-color-body)"
          style={{ zIndex: 2 }}
        >
          {view.plates.length > 1 && (
            <ScopeField
              plates={view.plates.map(({ name }) => name)}
              plate={plate.name}
              nOwn={ownMaps.flatMap(({ plates }) => plates).length}
              value={scope}
              onChange={setScope}
            />
          )}
          <PlainButton onClick={close}>Cancel</PlainButton>
          <Button
            disabled={scope.length === 0}
            onClick={() => {
              onApply(map, scope);
              onClose();
            }}
          >
            Use this map
          </Button>
        </Group>
      </Stack>
      {dialog === "label" && (
        <NameDialog
          title="Add a label"
          action="Add"
          description="Such as analyte or concentration. It becomes a column of the table."
          onSubmit={async (typed) => {
            const name = tidy(typed) || variable;
            const same = variables.find((each) => each.toLowerCase() === name.toLowerCase());
            setLabels([...labels, same ?? name]);
            setVariable(same ?? name);
          }}
          onClose={() => show()}
        />
      )}
      {dialog === "save" && <SavedMapsDialog map={map} onClose={() => show()} />}
      {dialog === "discard" && (
        <DeleteDialog
          title="Discard your changes to the map?"
          action="Discard"
          onDelete={async () => {
            forgetDraft();
            onClose();
          }}
          onClose={() => show()}
        >
          The plates get them only when you choose “Use this map”.
        </DeleteDialog>
      )}
    </Modal>
  );
}
