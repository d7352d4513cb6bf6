import { Accordion, Button, Loader, Stack, Text } from "@mantine/core";
import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { Segments } from "@/components/inputs";
import { PlainButton } from "@/components/kit";
import { useUnsaved } from "@/components/LeaveGuard";
import { Section } from "@/components/Page";
import { ColourFields, holdsColours } from "@/components/photos/ColourFields";
import { PhotoEditor } from "@/components/photos/PhotoEditor";
import type { PlateOptions } from "@/components/plates/maps";
import { PlatesEditor } from "@/components/plates/PlatesEditor";
import { NameLabelFields, SignalFields, TrainedSignal } from "@/components/plates/SignalFields";
import { ErrorMessage, Loading } from "@/components/States";
import type { Role } from "@/lib/experiment";
import { describeTable } from "@/lib/format";
import { type ImportOptions, withRole } from "@/lib/roles";

import { ColumnRoles } from "./ColumnRoles";
import { FeatureSheet, LayoutFields, ValueFields } from "./FileFields";
import { HeadGrid } from "./HeadGrid";
import classes from "./ImportEditor.module.css";
import { Notes } from "./Notes";
import { ABOUT_COLUMNS, changed, isAboutColumns, withName } from "./options";
import { PivotFields } from "./PivotFields";
import { NameFields, SampleFields } from "./SampleFields";
import { type Read, useOptions, usePreview } from "./usePreview";

interface Props {
  read: Read<ImportOptions>;
  initial: ImportOptions;
  /** Shown until the first reading is there. */
  waiting?: ReactNode;
  /** The files are new samples for a model, and are read as its own were. */
  forModel?: boolean;
  /** The label of the button that stores the table, what it starts, and what stands before it. */
  action: string;
  submit: { isPending: boolean; mutate: (options: ImportOptions) => void };
  beside?: ReactNode;
  /** The table is stored already, so only changes can be saved. */
  isStored?: boolean;
}

const KEPT = "Finished analyses keep the table that they were made from";

/** The table as understood, what was assumed on the way, and every override. */
export function ImportEditor(props: Props) {
  const { read, initial, waiting, forModel, submit, isStored } = props;
  const { options, setOptions, undo } = useOptions(initial);
  const { preview, error, busy, acceptable, retry } = usePreview(read, options);
  const [view, setView] = useState("Table");
  const work = options.photo
    ? ", with the grids on the photographs"
    : options.plate
      ? ", with your work on the plates"
      : "";
  useUnsaved(undo !== undefined && `your changes to the import settings${work}`);
  if (!preview && !error && !undo) return waiting ?? <Loading label="Reading the table" />;

  const change = (changes: ImportOptions) => setOptions(changed(options, changes));
  const setRole = (names: string[], role: Role) =>
    setOptions(withRole(options, names, role, preview?.sample_column ?? null));
  const plates = preview?.plates && {
    view: preview.plates,
    options: options.plate ?? {},
    onChange: (changes: PlateOptions) => change({ plate: { ...options.plate, ...changes } }),
  };

  return (
    <div className={classes.editor}>
      <Stack gap="sm" miw={0} aria-busy={busy}>
        <Section
          title="How the file was read"
          description={preview && !error && <span role="status">{describeTable(preview)}</span>}
          actions={
            <>
              {busy && <Loader size="xs" />}
              <PlainButton leftSection={<Undo2 size={14} />} disabled={!undo} onClick={undo}>
                Undo
              </PlainButton>
              {props.beside}
              <Button
                title={isStored ? KEPT : undefined}
                disabled={!acceptable || (isStored && !undo)}
                loading={submit.isPending}
                onClick={() => submit.mutate(options)}
              >
                {props.action}
              </Button>
            </>
          }
        >
          {error ? (
            <>
              <ErrorMessage error={error} onRetry={error.status === 0 ? retry : undefined} />
              {isAboutColumns(error.problems) && (
                <PlainButton w="fit-content" onClick={() => change(ABOUT_COLUMNS)}>
                  Forget what was set for single columns
                </PlainButton>
              )}
            </>
          ) : preview?.notes.length ? (
            <Notes notes={preview.notes} onFix={change} isStale={busy} />
          ) : (
            <Text c="dimmed">Nothing had to be assumed.</Text>
          )}
        </Section>
        {preview?.plates?.photo_options && (
          <PhotoEditor
            photos={preview.plates.photos}
            options={{ ...(forModel && preview.plates.photo_options), ...options.photo }}
            onChange={(changes) => change({ photo: { ...options.photo, ...changes } })}
          />
        )}
        {plates && <PlatesEditor {...plates} />}
        {preview && !error && (
          <Section
            title="The table as understood"
            actions={
              <Segments
                label="Show"
                data={["Table", "Columns and roles"]}
                value={view}
                onChange={setView}
              />
            }
          >
            {view === "Table" ? (
              <HeadGrid
                preview={preview}
                height={470}
                onRole={(name, role) => setRole([name], role)}
              />
            ) : (
              <ColumnRoles
                key={preview.columns.length}
                columns={preview.columns}
                onRole={setRole}
                built={options.derived?.map(({ name }) => name) ?? []}
                onRename={(column, name) => setOptions(withName(options, column, name))}
              />
            )}
          </Section>
        )}
      </Stack>
      <Accordion
        multiple
        defaultValue={plates ? ["colour", "signal", "labels", "samples"] : ["samples", "layout"]}
        order={2}
        className={classes.settings}
      >
        {!forModel && preview && holdsColours(preview, options) && (
          <Panel id="colour" title="Colour features">
            <ColourFields options={options} onChange={change} />
          </Panel>
        )}
        {plates && (
          <Panel id="signal" title="Signal">
            {forModel ? <TrainedSignal {...plates} /> : <SignalFields {...plates} />}
          </Panel>
        )}
        {plates && plates.view.plates.length > 1 && (
          <Panel id="labels" title="Labels from the plates' names">
            <NameLabelFields {...plates} />
          </Panel>
        )}
        {preview && (
          <Panel id="samples" title="Samples and replicates">
            <SampleFields read={read} preview={preview} options={options} onChange={setOptions} />
          </Panel>
        )}
        <Panel id="layout" title="File layout">
          <LayoutFields options={options} layout={preview?.layout} onChange={change} />
          <FeatureSheet options={options} layout={preview?.layout} onChange={change} />
        </Panel>
        {preview &&
          !plates &&
          (preview.layout.pivot || (preview.layout.orientation === "rows" && !preview.axis)) && (
            <Panel id="pivot" title="Pivot a long table">
              <PivotFields
                key={JSON.stringify(preview.layout.pivot)}
                preview={preview}
                onChange={change}
              />
            </Panel>
          )}
        <Panel id="values" title="Missing and odd values">
          <ValueFields options={options} onChange={change} />
        </Panel>
        {preview && (
          <Panel id="names" title="Untidy names">
            <NameFields preview={preview} options={options} onChange={setOptions} />
          </Panel>
        )}
      </Accordion>
    </div>
  );
}

function Panel({ id, title, children }: { id: string; title: string; children: ReactNode }) {
  return (
    <Accordion.Item value={id}>
      <Accordion.Control>
        <Text span fw={600}>
          {title}
        </Text>
      </Accordion.Control>
      <Accordion.Panel>
        <Stack gap="xs">{children}</Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}
